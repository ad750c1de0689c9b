// Form controls, focus, and what a click does by default.

const { Event } = require('common/event');
const { dispatch, ACTIVATE } = require('common/event-target');
const { MouseEvent, PointerEvent, FocusEvent } = require('browser/events');
const { NODE, attributeOf, lineage, isElement, announce } = require('browser/dom/tree');

const CONTROLS = ['button', 'input', 'select', 'textarea'];
const MOUSE = { bubbles: true, cancelable: true, composed: true };
let focused = null;

const isControl = (element) => CONTROLS.includes(element.localName);
const isDisabled = (element) => isControl(element) && element.disabled;
const isToggle = (element) =>
  element.localName === 'input' && /^(checkbox|radio)$/.test(element.type);

// The state of a control is painted, but it is no attribute, so observers do not hear of it.
function setState(element, name, value) {
  element[NODE][name] = value;
  announce({ type: 'state', target: element });
}

function moveFocus(element) {
  const old = focused;
  if (element === old) {
    return;
  }
  focused = element;
  const changes = [[old, 'blur', 'focusout'], [element, 'focus', 'focusin']];
  for (const [target, type, bubbling] of changes) {
    if (target) {
      dispatch(target, new FocusEvent(type));
      dispatch(target, new FocusEvent(bubbling, { bubbles: true }));
    }
  }
}

function fireClick(element, isTrusted) {
  const state = element[NODE];
  if (!isDisabled(element) && !state.clicking) {
    state.clicking = true;
    const event = new PointerEvent('click', { ...MOUSE, detail: Number(isTrusted) });
    dispatch(element, event, isTrusted);
    state.clicking = false;
  }
}

function userClick(element) {
  for (const stage of ['down', 'up']) {
    dispatch(element, new PointerEvent(`pointer${stage}`, MOUSE));
    const event = new MouseEvent(`mouse${stage}`, MOUSE);
    const allowed = !isDisabled(element) && dispatch(element, event);
    if (allowed && stage === 'down') {
      moveFocus(lineage(element).filter(isElement).find(isControl) ?? null);
    }
  }
  fireClick(element, true);
}

// A box changes before the click is dispatched, and changes back if that is cancelled.
function toggle(element, event) {
  const was = element.checked;
  element.checked = element.type === 'radio' || !was;
  return () => {
    if (event.defaultPrevented) {
      element.checked = was;
    } else if (element.checked !== was && element.isConnected) {
      dispatch(element, new Event('input', { bubbles: true }));
      dispatch(element, new Event('change', { bubbles: true }));
    }
  };
}

function submit(form) {
  const event = new Event('submit', { bubbles: true, cancelable: true });
  if (form?.isConnected && dispatch(form, event)) {
    host.notModelled('submitting a form');
  }
}

function defaultAction(target, event) {
  if (event.defaultPrevented) {
    return;
  }
  const label = target.closest('label');
  const button = target.closest('button, input');
  if (button && (button.type || (button.localName === 'button' && 'submit')) === 'submit') {
    submit(button.closest('form'));
  } else if (label && !button) {
    const named = label.ownerDocument.getElementById(label.htmlFor);
    const control = named ?? label.querySelector('input');
    if (control) {
      fireClick(control, event.isTrusted);
    }
  }
}

function impliedValue(element) {
  if (element.localName === 'select') {
    const chosen = element.querySelector('option[selected]') ?? element.querySelector('option');
    return chosen?.value ?? '';
  }
  if (element.localName === 'option') {
    return element.textContent;
  }
  return isToggle(element) ? 'on' : '';
}

const controlMembers = {
  get value() {
    const written = this.localName === 'textarea' ? this.textContent : attributeOf(this, 'value');
    return this[NODE].value ?? written ?? impliedValue(this);
  },
  set value(value) {
    setState(this, 'value', String(value ?? ''));
  },
  get checked() {
    return this[NODE].checked ?? this.hasAttribute('checked');
  },
  set checked(value) {
    if (value && this.type === 'radio') {
      const radios = [...this.ownerDocument.querySelectorAll('input[type=radio]')];
      for (const radio of radios.filter((each) => each.name === this.name)) {
        radio.checked = false;
      }
    }
    setState(this, 'checked', Boolean(value));
  },
  click() {
    fireClick(this, false);
  },
  focus() {
    const takesFocus = isControl(this) || this.hasAttribute('tabindex');
    if (this.isConnected && takesFocus && !isDisabled(this)) {
      moveFocus(this);
    }
  },
  blur() {
    if (focused === this) {
      moveFocus(null);
    }
  },
  requestSubmit() {
    submit(this);
  },
  [ACTIVATE](event) {
    if (event.type !== 'click' || !(event instanceof MouseEvent)) {
      return undefined;
    }
    return isToggle(this) ? toggle(this, event) : () => defaultAction(this, event);
  },
};

module.exports = { controlMembers, userClick, isControl, isToggle, focusedElement: () => focused };
