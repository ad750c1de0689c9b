// A click, and what it does by default.

const { dispatch, fire } = require('common/event-target');
const { checked: checkedness, isDisabled, isToggle } = require('browser/dom/controls');
const { NODE, attributeOf } = require('browser/dom/tree');
const { classNamed, makeEvent } = require('browser/events');

const MOUSE = { bubbles: true, cancelable: true, composed: true };
const POINTER = { ...MOUSE, pointerId: 1, pointerType: 'mouse', isPrimary: true };
const BY_OTHER_MEANS = { pointerId: -1, view: host.global };
// Each is told of a user's click, which may close something: (element).
const dismissers = [];

// `byMouse` is false for a click that a key has made.
function fireClick(element, isTrusted, byMouse = isTrusted) {
  const state = element[NODE];
  if (!isDisabled(element) && !state.clicking) {
    state.clicking = true;
    const source = byMouse ? { ...POINTER, detail: 1, isPrimary: false } : BY_OTHER_MEANS;
    dispatch(element, makeEvent('click', 'PointerEvent', { ...MOUSE, ...source }), isTrusted);
    state.clicking = false;
  }
}

// A box changes before the click is dispatched, and changes back if that is cancelled. That goes
// past the setter, which a framework may have replaced to see the program's own writes.
function toggle(element, event) {
  const was = element.checked;
  checkedness.set(element, element.type === 'radio' || !was);
  return () => {
    if (event.defaultPrevented) {
      checkedness.set(element, was);
    } else if (element.checked !== was && element.isConnected) {
      fire(element, 'input', 'Event', { bubbles: true });
      fire(element, 'change', 'Event', { bubbles: true });
    }
  };
}

function pressButton(button) {
  const { type } = button;
  if (button.form && !isDisabled(button) && (type === 'submit' || type === 'reset')) {
    require('browser/dom/submission')[type](button.form, button);
  } else if (button.hasAttribute('commandfor')) {
    host.notModelled('commandfor');
  } else if (button.hasAttribute('popovertarget') && !isDisabled(button)) {
    require('browser/dom/popovers').pressInvoker(button);
  }
}

function followLink(link) {
  const address = attributeOf(link, 'href');
  const staysHere = link.hasAttribute('download') || attributeOf(link, 'target') === '_blank';
  if (!staysHere && !/^(mailto:|tel:|javascript:(void\W*0\W*|;?)$)/.test(address)) {
    require('browser/navigation').navigate(address);
  }
}

const DEFAULT_ACTIONS = {
  button: pressButton,
  input: pressButton,
  a: followLink,
  summary: (summary) => summary.parentElement.toggleAttribute('open'),
  label(label, event) {
    const named = label.ownerDocument.getElementById(label.htmlFor);
    const control = named ?? label.querySelector('input');
    if (control) {
      if (event.isTrusted) {
        control.focus();
      }
      fireClick(control, event.isTrusted);
    }
  },
};

function defaultAction(target, event) {
  const actor = target.closest('button, input, a[href], details > summary, label');
  if (actor && !event.defaultPrevented) {
    DEFAULT_ACTIONS[actor.localName](actor, event);
  }
}

// Before the dispatch of a click. Returns what is to be done after it.
function activate(target, event) {
  if (!(event instanceof classNamed('MouseEvent'))) {
    return undefined;
  }
  return isToggle(target) ? toggle(target, event) : () => defaultAction(target, event);
}

module.exports = { activate, dismissers, fireClick, POINTER };
