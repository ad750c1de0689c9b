// Popovers. `beforetoggle` comes at once, and `toggle` in a later task.

const { focusedElement, focusWithin } = require('browser/dom/focus');
const { fireBeforeToggle, queueToggle } = require('browser/dom/toggling');
const {
  NODE, announce, attributeOf, changeAttribute, elementsIn, failure, findById, followers,
  isConnected, outerLineage,
} = require('browser/dom/tree');

/** @typedef {{ source?: PageNode, force?: boolean }} Options */

/** @type {PageNode[]} The open ones that close by themselves. Each is nested in the one before. */
const stack = [];

/** @param {PageNode} element */
const isOpen = (element) => Boolean(element[NODE].isPopoverOpen);

/** @param {PageNode} element @returns {string | null} */
function typeOf(element) {
  const written = attributeOf(element, 'popover')?.toLowerCase();
  if (written === undefined) {
    return null;
  }
  return /^(auto|hint|)$/.test(written) ? written || 'auto' : 'manual';
}

/** @param {PageNode} element @param {string} method */
function requirePopover(element, method, opens = false) {
  const call = `HTMLElement.${method}`;
  if (!typeOf(element)) {
    throw failure(call, 'Not supported on elements that are not popovers.', 'NotSupportedError');
  }
  if (opens && !isConnected(element)) {
    throw failure(call, 'Invalid on disconnected popover elements.', 'InvalidStateError');
  }
  if (typeOf(element) === 'hint') {
    host.notModelled('popover="hint"');
  }
}

/** @param {PageNode} popover @param {boolean} opens */
function setOpen(popover, opens) {
  if (opens && typeOf(popover) === 'auto') {
    stack.push(popover);
  } else if (stack.includes(popover)) {
    stack.splice(stack.indexOf(popover), 1);
  }
  popover[NODE].isPopoverOpen = opens;
  announce({ type: 'state', target: popover });
}

/** @param {PageNode} popover @param {PageNode} source */
function hide(popover, source = null) {
  if (stack.includes(popover)) {
    closePopoversBeside(popover);
  }
  if (!isOpen(popover) || !fireBeforeToggle(popover, false, source) || !isOpen(popover)) {
    return;
  }
  queueToggle(popover, false, source);
  setOpen(popover, false);
  if (popover.contains(focusedElement())) {
    popover[NODE].hadFocus?.focus();
  }
}

/** Closes those that none of the nodes is inside, innermost first. @param {PageNode[]} nodes */
function closePopoversBeside(...nodes) {
  const around = nodes.filter(Boolean).flatMap(outerLineage);
  const kept = stack.findLastIndex((popover) => around.includes(popover));
  stack.slice(kept + 1).reverse().forEach((popover) => hide(popover));
}

/** @param {PageNode} popover @param {PageNode} source */
function show(popover, source = null) {
  if (isOpen(popover) || !fireBeforeToggle(popover, true, source) || isOpen(popover)) {
    return;
  }
  if (typeOf(popover) === 'auto') {
    closePopoversBeside(popover, source);
  }
  popover[NODE].hadFocus = focusedElement();
  setOpen(popover, true);
  focusWithin(popover, 'showPopover');
  queueToggle(popover, true, source);
}

/** @param {PageNode} popover @param {Options} [options] */
function showPopover(popover, options) {
  requirePopover(popover, 'showPopover', true);
  show(popover, options?.source);
}

/** @param {PageNode} popover */
function hidePopover(popover) {
  requirePopover(popover, 'hidePopover');
  hide(popover);
}

/** @param {PageNode} popover @param {Options | boolean} [given] */
function togglePopover(popover, given) {
  const { force = !isOpen(popover), source = null } =
    typeof given === 'object' ? { ...given } : { force: given };
  requirePopover(popover, 'togglePopover', force);
  (force ? show : hide)(popover, source);
  return isOpen(popover);
}

/** The popover that a button names. @param {PageNode} button */
function targetOf(button) {
  const id = button && attributeOf(button, 'popovertarget');
  const target = id && findById(button.getRootNode(), id);
  return target && typeOf(target) ? target : null;
}

/** @param {PageNode} button */
function pressInvoker(button) {
  /** @type {string} */
  const action = attributeOf(button, 'popovertargetaction') ?? '';
  if (targetOf(button)) {
    togglePopover(targetOf(button), { force: { show: true, hide: false }[action], source: button });
  }
}

/** A user's click outside a popover, and not on its button, closes it. @param {PageNode} target */
function dismissFor(target) {
  closePopoversBeside(target, targetOf(target.closest('[popovertarget]')));
}

/** As Escape does. Returns whether one was open. */
function closeInnermost() {
  const innermost = stack.slice(-1);
  innermost.forEach((popover) => hide(popover));
  return innermost.length > 0;
}

/** One that is taken out of the page closes with no events. @param {any} change */
function onChange({ target, attributeName, oldValue, removedNodes = [] }) {
  const gone = elementsIn(removedNodes);
  gone.filter(isOpen).forEach((/** @type {PageNode} */ popover) => setOpen(popover, false));
  if (attributeName === 'popover' && attributeOf(target, 'popover') !== oldValue) {
    hide(target);
  }
}

followers.push(onChange);
require('browser/dom/clicks').dismissers.push(dismissFor);

module.exports = {
  showPopover, hidePopover, togglePopover, closePopoversBeside, pressInvoker, closeInnermost,
  popoverTargetElement: { get: targetOf },
  popover: {
    get: typeOf,
    /** @param {PageNode} element @param {unknown} type */
    set: (element, type) => changeAttribute(element, 'popover', type === null ? null : `${type}`),
  },
};
