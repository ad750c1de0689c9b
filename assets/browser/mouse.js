// The user's mouse: it moves on to an element, goes down, and comes up.

const { fire } = require('common/event-target');
const { dismissers, fireClick, MOUSE } = require('browser/dom/clicks');
const { isDisabled } = require('browser/dom/controls');
const { moveFocus, takesFocus } = require('browser/dom/focus');
const { findBelow, outerLineage, isElement } = require('browser/dom/tree');
const { isVisible, noteState } = require('browser/style/updates');

const EVENT_CLASSES = { pointer: 'PointerEvent', mouse: 'MouseEvent' };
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
  for (const [device, className] of old === element ? [] : Object.entries(EVENT_CLASSES)) {
    const send = (target, type, init) => fire(target, device + type, className, init);
    if (old) {
      send(old, 'out', { ...MOUSE, relatedTarget: element });
    }
    notShared(old, element).forEach((each) => send(each, 'leave', { relatedTarget: element }));
    send(element, 'over', { ...MOUSE, relatedTarget: old });
    const entered = notShared(element, old).reverse();
    entered.forEach((each) => send(each, 'enter', { relatedTarget: old }));
  }
}

function fireMouse(element, type) {
  return !isDisabled(element) && fire(element, type, 'MouseEvent', { ...MOUSE, detail: 1 });
}

function setPressed(element) {
  pressed = element;
  noteState(/:active/);
}

// A click elsewhere closes some things before anything hears that the mouse has come up.
function dismiss(element) {
  const closesOnClick = (each) => each.localName === 'dialog' && each.open
    && each.getAttribute('closedby') === 'any';
  if (findBelow(element.ownerDocument, closesOnClick)) {
    host.notModelled('closedby');
  }
  dismissers.forEach((dismissFor) => dismissFor(element));
}

// Cancelling pointerdown holds back the mouse events, but not the click.
function userClick(element) {
  moveTo(element);
  setPressed(element);
  const withMouse = fire(element, 'pointerdown', 'PointerEvent', MOUSE);
  if (withMouse && fireMouse(element, 'mousedown')) {
    moveFocus(elementsFrom(element).find(takesFocus) ?? null);
  }
  setPressed(null);
  dismiss(element);
  // If a listener has hidden it, as when a menu closes on blur, the mouse comes up elsewhere.
  if (!isVisible(element)) {
    return;
  }
  fire(element, 'pointerup', 'PointerEvent', MOUSE);
  if (withMouse) {
    fireMouse(element, 'mouseup');
  }
  fireClick(element, true);
}

const isHovered = (element) => elementsFrom(hovered).includes(element);
const isPressed = (element) => elementsFrom(pressed).includes(element);

module.exports = { userClick, isHovered, isPressed };
