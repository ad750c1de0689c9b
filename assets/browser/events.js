// The browser's own kinds of event.

const { addClassMembers } = require('common/members');
const { completeGlobals } = require('common/names');
const { Event, eventClass, REQUIRED } = require('common/event');

const MODIFIERS = { Alt: 'altKey', Control: 'ctrlKey', Meta: 'metaKey', Shift: 'shiftKey' };

function getModifierState(key) {
  return Boolean(this[MODIFIERS[key]]);
}

const isLeaving = (event) => /^mouse(out|leave)$/.test(event.type);

const UIEvent = eventClass('UIEvent');
const MouseEvent = eventClass('MouseEvent', {}, UIEvent);
const KeyboardEvent = eventClass('KeyboardEvent', {}, UIEvent);

addClassMembers(UIEvent.prototype, {
  view: { get: (event) => (event.isTrusted && !('inputType' in event) ? host.global : null) },
});
addClassMembers(MouseEvent.prototype, {
  getModifierState,
  which: { get: (event) => event.button + 1 },
  fromElement: { get: (event) => (isLeaving(event) ? event.target : event.relatedTarget) },
  toElement: { get: (event) => (isLeaving(event) ? event.relatedTarget : event.target) },
  x: { get: (event) => event.clientX },
  y: { get: (event) => event.clientY },
  pageX: { get: (event) => event.clientX },
  pageY: { get: (event) => event.clientY },
});
addClassMembers(KeyboardEvent.prototype, {
  getModifierState,
  which: { get: (event) => event.keyCode },
});

const classes = (names, Base) =>
  Object.fromEntries(names.split(' ').map((name) => [name, eventClass(name, {}, Base)]));
const REJECTION = { promise: REQUIRED, reason: undefined };

module.exports = completeGlobals({
  ...{ Event, UIEvent, MouseEvent, KeyboardEvent },
  ...classes('PointerEvent WheelEvent', MouseEvent),
  ...classes('InputEvent TextEvent CompositionEvent FocusEvent', UIEvent),
  ...classes('SubmitEvent ToggleEvent ErrorEvent ProgressEvent PageTransitionEvent'),
  PromiseRejectionEvent: eventClass('PromiseRejectionEvent', REJECTION),
});
