// The browser's own kinds of event. Their plain members have the values that are on record in
// common/names, unless an event is given others as it is made.

const { addClassMembers, defineMember } = require('common/members');
const { completeGlobals, kindOf } = require('common/names');
const { Event, eventClass, REQUIRED } = require('common/event');

const MODIFIERS = { Alt: 'altKey', Control: 'ctrlKey', Meta: 'metaKey', Shift: 'shiftKey' };

function recordedClass(name, Base = Event) {
  const Subclass = class extends Base {
    constructor(...args) {
      super(...args);
      for (const key in args[1]) {
        if (args[1][key] !== undefined && kindOf(`${name}.prototype`, key)?.usual !== undefined) {
          defineMember(this, key, args[1][key]);
        }
      }
    }
  };
  return Object.defineProperty(Subclass, 'name', { value: name });
}

function getModifierState(key) {
  return Boolean(this[MODIFIERS[key]]);
}

const isLeaving = (event) => /^mouse(out|leave)$/.test(event.type);

const UIEvent = recordedClass('UIEvent');
const MouseEvent = recordedClass('MouseEvent', UIEvent);
const KeyboardEvent = recordedClass('KeyboardEvent', UIEvent);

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
  Object.fromEntries(names.split(' ').map((name) => [name, recordedClass(name, Base)]));
const REJECTION = { promise: REQUIRED, reason: undefined };

module.exports = completeGlobals({
  ...{ Event, UIEvent, MouseEvent, KeyboardEvent },
  ...classes('PointerEvent WheelEvent', MouseEvent),
  ...classes('InputEvent TextEvent CompositionEvent FocusEvent', UIEvent),
  ...classes('SubmitEvent ToggleEvent ErrorEvent ProgressEvent PageTransitionEvent'),
  PromiseRejectionEvent: eventClass('PromiseRejectionEvent', REJECTION),
});
