// The browser's own kinds of event. Each class is made from its record, when it is first wanted.

const { addClassMembers } = require('common/members');
const { complete } = require('common/names');
const { Event, CustomEvent, MessageEvent, eventClass, REQUIRED } = require('common/event');

const MODIFIERS = { Alt: 'altKey', Control: 'ctrlKey', Meta: 'metaKey', Shift: 'shiftKey' };

function getModifierState(key) {
  return Boolean(this[MODIFIERS[key]]);
}

const isLeaving = (event) => /^mouse(out|leave)$/.test(event.type);

const FIELDS = { PromiseRejectionEvent: { promise: REQUIRED } };
// The members that follow from others.
const DERIVED = {
  UIEvent: {
    view: { get: (event) => (event.isTrusted && !('inputType' in event) ? host.global : null) },
  },
  MouseEvent: {
    getModifierState,
    which: { get: (event) => event.button + 1 },
    fromElement: { get: (event) => (isLeaving(event) ? event.target : event.relatedTarget) },
    toElement: { get: (event) => (isLeaving(event) ? event.relatedTarget : event.target) },
    x: { get: (event) => event.clientX },
    y: { get: (event) => event.clientY },
    pageX: { get: (event) => event.clientX },
    pageY: { get: (event) => event.clientY },
  },
  KeyboardEvent: { getModifierState, which: { get: (event) => event.keyCode } },
};

const classes = { Event, CustomEvent, MessageEvent };

function classNamed(name) {
  if (!classes[name]) {
    const [parent] = host.recorded(`${name}.prototype`, '^').split('.');
    const Class = eventClass(name, FIELDS[name], classNamed(parent));
    addClassMembers(Class.prototype, DERIVED[name] ?? {});
    classes[name] = complete(Class, name);
  }
  return classes[name];
}

const makeEvent = (type, className, init) => new (classNamed(className))(type, init);

module.exports = { classNamed, makeEvent };
