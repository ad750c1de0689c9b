// document.createEvent, and the methods that fill in what it makes.

const { STATE } = require('common/event');
const { addMembers, defineMember } = require('common/members');
const { failure } = require('browser/dom/tree');
const { classNamed, makeEvent } = require('browser/events');

const CLASS_NAMES = new Map(Object.entries({
  event: 'Event', events: 'Event', htmlevents: 'Event', svgevents: 'Event', uievent: 'UIEvent',
  uievents: 'UIEvent', mouseevent: 'MouseEvent', mouseevents: 'MouseEvent',
  customevent: 'CustomEvent', focusevent: 'FocusEvent', keyboardevent: 'KeyboardEvent',
}));

/** Gives a class a method that takes the type, two flags, and then these members.
 * @param {string} className @param {string[]} names */
function addInitializer(className, names) {
  addMembers(classNamed(className).prototype, {
    /** @this {any} @param {unknown} type @param {unknown[]} values */
    [`init${className}`](type, bubbles = false, cancelable = false, ...values) {
      if (arguments.length === 0) {
        throw new TypeError('1 argument required, but only 0 present.');
      }
      const state = this[STATE];
      if (state.path.length > 0) {
        return;
      }
      Object.assign(state, {
        type: String(type), bubbles: Boolean(bubbles), cancelable: Boolean(cancelable),
        isBlank: false, defaultPrevented: false, stopped: false, stoppedAtOnce: false, target: null,
      });
      names.slice(0, values.length).forEach((name, at) => defineMember(this, name, values[at]));
    },
  });
}

addInitializer('Event', []);
addInitializer('CustomEvent', ['detail']);
addInitializer('UIEvent', ['view', 'detail']);
addInitializer('MouseEvent', [
  'view', 'detail', 'screenX', 'screenY', 'clientX', 'clientY', 'ctrlKey', 'altKey', 'shiftKey',
  'metaKey', 'button', 'relatedTarget',
]);

/** @param {string} kind */
function createEvent(kind) {
  const className = CLASS_NAMES.get(kind.toLowerCase());
  if (className) {
    const event = makeEvent('', className);
    event[STATE].isBlank = true;
    return event;
  }
  if (kind.endsWith('Event') && host.recorded('global', kind)) {
    host.notModelled(`document.createEvent('${kind}')`);
  }
  const problem = `The provided event type ('${kind}') is invalid.`;
  throw failure('Document.createEvent', problem, 'NotSupportedError');
}

module.exports = { createEvent };
