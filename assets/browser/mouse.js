// The user's mouse: it moves on to an element, goes down, and comes up.

const { fire } = require('common/event-target');
const { dismissers, fireClick, POINTER } = require('browser/dom/clicks');
const { isDisabled, isTextField } = require('browser/dom/controls');
const { isInert, lastInput, modals, moveFocus, takesFocus } = require('browser/dom/focus');
const { childrenOf, findBelow, outerLineage, isElement } = require('browser/dom/tree');
const { isVisible, noteState, styleValue } = require('browser/style/updates');

const EVENT_CLASSES = { pointer: 'PointerEvent', mouse: 'MouseEvent' };
let hovered = null;
let pressed = null;
let pressedIn = []; // that element and those round it, as they were then
let withMouse = true;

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
      send(old, 'out', { ...POINTER, relatedTarget: element });
    }
    notShared(old, element).forEach((each) => send(each, 'leave', { relatedTarget: element }));
    send(element, 'over', { ...POINTER, relatedTarget: old });
    const entered = notShared(element, old).reverse();
    entered.forEach((each) => send(each, 'enter', { relatedTarget: old }));
  }
}

function fireMouse(element, type) {
  const init = { ...POINTER, detail: 1, buttons: Number(isDown()) };
  return !isDisabled(element) && fire(element, type, 'MouseEvent', init);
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

function canBeHit(element) {
  const inherited = (name) => elementsFrom(element).map((each) => styleValue(each, name))
    .find((value) => value !== '' && value !== 'inherit');
  return isVisible(element) && inherited('visibility') !== 'hidden'
    && inherited('pointer-events') !== 'none';
}

// Behind a modal dialog, the mouse is on its backdrop.
const reachable = (element) => (isInert(element) ? modals.at(-1) : element);

// The press has no position, so it is taken to be after a field's text.
function placeCaret(element) {
  if (isTextField(element)) {
    require('browser/dom/selection').moveCaret(element);
  } else if (!element.closest('a[href], button, input, select')) {
    require('browser/dom/selection').pressContent(element);
  }
}

// Cancelling pointerdown holds back the mouse events, but not the click.
function goDown(named) {
  const element = reachable(named);
  lastInput.isMouse = true;
  moveTo(element);
  setPressed(element);
  pressedIn = elementsFrom(element);
  withMouse = fire(element, 'pointerdown', 'PointerEvent', { ...POINTER, buttons: 1 });
  if (withMouse && fireMouse(element, 'mousedown')) {
    moveFocus(elementsFrom(element).find(takesFocus) ?? null);
    placeCaret(element);
  }
}

// The button went down on an element that has since been removed, and nothing heard it.
function resumePress(elements) {
  [pressed, pressedIn, withMouse] = [elements[0], elements, true];
}

// Where an element has gone, what came after it moves up, so the mouse is still within their
// parent. With nothing after it, the mouse is below the content.
function underMouse(successor) {
  const isShown = (node) => (isElement(node) ? isVisible(node) : node.textContent.trim() !== '');
  function isFollowed(node) {
    const siblings = childrenOf(node.parentNode);
    return siblings.slice(siblings.indexOf(node) + 1).some(isShown);
  }
  const gone = pressedIn.filter((element) => !isVisible(element));
  if (gone.length === 0) {
    return pressedIn.find(canBeHit) ?? pressedIn.at(-1);
  }
  if (successor && canBeHit(successor) && !pressedIn[0].isConnected) {
    return successor;
  }
  const followed = pressedIn.slice(gone.length - 1).filter((each) => each.isConnected)
    .find(isFollowed);
  return followed?.parentElement ?? pressedIn.at(-1);
}

// The click goes to what holds both the element that was pressed and the one that is there now, as
// when a menu has closed on blur. Returns whether those are the same. `successor` is what would
// be pressed now, which is another element if the page has been drawn anew.
function comeUp(successor) {
  const element = pressed;
  const target = reachable(underMouse(successor));
  setPressed(null);
  dismiss(element);
  moveTo(target);
  fire(target, 'pointerup', 'PointerEvent', POINTER);
  if (withMouse) {
    fireMouse(target, 'mouseup');
  }
  if (element.isConnected) {
    fireClick(elementsFrom(target).find((each) => pressedIn.includes(each)), true);
  }
  return target === element;
}

const isDown = () => pressed !== null;
const isHovered = (element) => elementsFrom(hovered).includes(element);
const isPressed = (element) => elementsFrom(pressed).includes(element);

module.exports = {
  goDown, resumePress, comeUp, canBeHit, elementsFrom, isDown, isHovered, isPressed,
};
