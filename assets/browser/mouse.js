// The user's mouse: it moves on to an element, goes down, and comes up.

const { dispatch } = require('common/event-target');
const { MouseEvent, PointerEvent } = require('browser/events');
const { fireClick, MOUSE } = require('browser/dom/clicks');
const { isDisabled } = require('browser/dom/controls');
const { moveFocus, takesFocus } = require('browser/dom/focus');
const { outerLineage, isElement } = require('browser/dom/tree');
const { isVisible, noteState } = require('browser/style/updates');

const EVENT_CLASSES = { pointer: PointerEvent, mouse: MouseEvent };
let hovered = null;
let pressed = null;

const elementsFrom = (element) => (element ? outerLineage(element).filter(isElement) : []);

// The elements round one that are not round the other too, innermost first.
function notShared(element, other) {
  const shared = elementsFrom(other);
  return elementsFrom(element).filter((each) => !shared.includes(each));
}

function moveTo(element) {
  const old = hovered?.isConnected ? hovered : null;
  hovered = element;
  noteState(/:hover/);
  for (const [device, Class] of old === element ? [] : Object.entries(EVENT_CLASSES)) {
    const fire = (target, type, init) => dispatch(target, new Class(device + type, init));
    if (old) {
      fire(old, 'out', { ...MOUSE, relatedTarget: element });
    }
    notShared(old, element).forEach((each) => fire(each, 'leave', { relatedTarget: element }));
    fire(element, 'over', { ...MOUSE, relatedTarget: old });
    const entered = notShared(element, old).reverse();
    entered.forEach((each) => fire(each, 'enter', { relatedTarget: old }));
  }
}

function fireMouse(element, type) {
  return !isDisabled(element) && dispatch(element, new MouseEvent(type, { ...MOUSE, detail: 1 }));
}

function setPressed(element) {
  pressed = element;
  noteState(/:active/);
}

// A click elsewhere closes some things before anything hears that the mouse has come up.
function dismiss(element) {
  if (element.ownerDocument.querySelector('dialog[open][closedby=any]')) {
    host.notModelled('closedby');
  }
  require('browser/dom/popovers').dismissFor(element);
}

// Cancelling pointerdown holds back the mouse events, but not the click.
function userClick(element) {
  moveTo(element);
  setPressed(element);
  const withMouse = dispatch(element, new PointerEvent('pointerdown', MOUSE));
  if (withMouse && fireMouse(element, 'mousedown')) {
    moveFocus(elementsFrom(element).find(takesFocus) ?? null);
  }
  setPressed(null);
  dismiss(element);
  // If a listener has hidden it, as when a menu closes on blur, the mouse comes up elsewhere.
  if (!isVisible(element)) {
    return;
  }
  dispatch(element, new PointerEvent('pointerup', MOUSE));
  if (withMouse) {
    fireMouse(element, 'mouseup');
  }
  fireClick(element, true);
}

const isHovered = (element) => elementsFrom(hovered).includes(element);
const isPressed = (element) => elementsFrom(pressed).includes(element);

module.exports = { userClick, isHovered, isPressed };
