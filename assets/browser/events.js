// The browser's own kinds of event.

const { completeGlobals } = require('common/names');
const { Event, eventClass, REQUIRED } = require('common/event');

const KEYS = { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false };
const KEY = { key: '', code: '', keyCode: 0, charCode: 0, repeat: false, isComposing: false };
const UIEvent = eventClass('UIEvent', { detail: 0, view: null });
const POSITION = {
  clientX: 0, clientY: 0, pageX: 0, pageY: 0, offsetX: 0, offsetY: 0,
  screenX: 0, screenY: 0, button: 0, relatedTarget: null,
};
const MouseEvent = eventClass('MouseEvent', { ...POSITION, ...KEYS }, UIEvent);
const ERROR = { message: '', filename: '', lineno: 0, colno: 0, error: undefined };
const REJECTION = { promise: REQUIRED, reason: undefined };

module.exports = completeGlobals({
  Event,
  UIEvent,
  MouseEvent,
  PointerEvent: eventClass('PointerEvent', { pointerType: 'mouse' }, MouseEvent),
  KeyboardEvent: eventClass('KeyboardEvent', { ...KEY, ...KEYS }, UIEvent),
  InputEvent: eventClass('InputEvent', { data: null, inputType: '' }, UIEvent),
  FocusEvent: eventClass('FocusEvent', { relatedTarget: null }, UIEvent),
  SubmitEvent: eventClass('SubmitEvent', { submitter: null }),
  ToggleEvent: eventClass('ToggleEvent', { oldState: '', newState: '', source: null }),
  ErrorEvent: eventClass('ErrorEvent', ERROR),
  ProgressEvent: eventClass('ProgressEvent', { lengthComputable: false, loaded: 0, total: 0 }),
  PromiseRejectionEvent: eventClass('PromiseRejectionEvent', REJECTION),
  PageTransitionEvent: eventClass('PageTransitionEvent', { persisted: false }),
});
