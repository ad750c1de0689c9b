// The user's keyboard: a key goes down, does what it does by default, and comes up.

const { fire, listenWatchers } = require('common/event-target');
const { fireClick } = require('browser/dom/clicks');
const { commit, isButton, isTextField, isToggle } = require('browser/dom/controls');
const { document } = require('browser/dom/document');
const editing = require('browser/dom/editing');
const { focusedElement, lastInput, modals, moveFocus, takesFocus } = require('browser/dom/focus');
const { setSelectionRange } = require('browser/dom/selection');
const { elementsIn, nameOf, precedes } = require('browser/dom/tree');
const { labelFor, nameIn, post, targetOf } = require('browser/input');
const { isVisible } = require('browser/style/updates');

/** @typedef {{ key: string, code: string, keyCode: number, character: string }} Key */

const HELD_MS = 50;
const PERIOD_MS = 100;
/** @type {Record<string, number>} */
const NAMED_KEYS = { '{Backspace}': 8, '{Tab}': 9, '{Enter}': 13, '{Escape}': 27 };

/** @type {(() => void)[]} Each shows a keyup, which is off the screen until something listens. */
const unshown = [];
/** @type {PageNode} What the space bar has gone down on. */
let spaceTarget = null;

const receiver = () => focusedElement() ?? document.body ?? document.documentElement;
/** @param {PageNode} element */
const canBeFocused = (element) => takesFocus(element) && isVisible(element);
/** @param {PageNode} element */
const isPressable = (element) => isButton(element) || element.localName === 'summary';

/** Where other characters are depends on the keyboard. @param {string} typed @returns {Key} */
function keyFor(typed) {
  if (typed in NAMED_KEYS) {
    const key = typed.slice(1, -1);
    return { key, code: key, keyCode: NAMED_KEYS[typed], character: key === 'Enter' ? '\r' : '' };
  }
  const capital = typed.toUpperCase();
  const placed = /^[a-z\d ]$/i.test(typed);
  const code = typed === ' ' ? 'Space' : `${/\d/.test(typed) ? 'Digit' : 'Key'}${capital}`;
  const keyCode = placed ? capital.charCodeAt(0) : 0;
  return { key: typed, code: placed ? code : '', keyCode, character: typed };
}

/** Returns whether the default action is to follow. @param {string} type @param {Key} key */
function fireKey(type, { key, code, keyCode, character }) {
  const charCode = type === 'keypress' ? character.charCodeAt(0) : 0;
  const init = { key, code, charCode, keyCode: charCode || keyCode };
  const flags = { bubbles: true, cancelable: true, composed: true };
  return fire(receiver(), type, 'KeyboardEvent', { ...init, ...flags });
}

/** Of a group of radio buttons, Tab stops at only one. @param {PageNode} element */
function isPassedOver(element) {
  const isOfGroup = (/** @type {PageNode} */ other) => other?.type === 'radio'
    && other.name !== '' && other.name === element.name;
  return isOfGroup(element) && !element.checked
    && (isOfGroup(focusedElement()) || [...document.querySelectorAll(':checked')].some(isOfGroup));
}

/** @param {PageNode} from */
function pressTab(from) {
  /** @param {PageNode} element */
  const isStop = (element) => canBeFocused(element) && element.tabIndex >= 0
    && element.localName !== 'dialog' && !isPassedOver(element);
  /** @param {PageNode} element */
  const rank = (element) => (element.tabIndex > 0 ? element.tabIndex : Number.MAX_VALUE);
  /** @type {PageNode[]} */
  const stops = elementsIn([document]).filter(isStop);
  stops.sort((a, b) => rank(a) - rank(b));
  const isNext = (/** @type {PageNode} */ stop) => !focusedElement() || rank(stop) > rank(from)
    || (rank(stop) === rank(from) && stop !== from && precedes(from, stop));
  const next = stops.find(isNext) ?? null;
  const isLine = next?.localName === 'input' && isTextField(next);
  moveFocus(next, () => isLine && setSelectionRange(next, 0, next.value.length));
  if (!next) {
    fire(host.global, 'blur');
  }
}

/** @param {PageNode} target */
function pressEscape(target) {
  if (target.type === 'search' && target.value !== '' && !target.readOnly) {
    editing.clear(target);
    fire(target, 'search', 'Event', { bubbles: true });
  } else if (!require('browser/dom/popovers').closeInnermost() && modals.length > 0) {
    modals.at(-1).requestClose();
  }
}

/** @param {PageNode} target */
function pressEnter(target) {
  if (isPressable(target)) {
    fireClick(target, true, false);
  } else if (target.localName === 'textarea') {
    editing.insert(target, '\n');
  } else if (target.localName === 'input') {
    const isEditable = isTextField(target) && !target.readOnly;
    if (!isEditable || editing.announceEdit(target, 'insertLineBreak')) {
      commit(target);
      require('browser/dom/submission').submitImplicitly(target);
    }
  }
}

/** @param {PageNode} target @param {string} character */
function typeCharacter(target, character) {
  if (character === '\r') {
    pressEnter(target);
  } else if (isTextField(target)) {
    editing.insert(target, character);
  } else if (target.matches('select, input') && !isButton(target) && !isToggle(target)) {
    host.notModelled(`typing in ${nameOf(target)}, which is no text field`);
  }
}

/** A listener may move the focus, and what follows then goes to the new element.
 * @param {Key} key */
function goDown(key) {
  lastInput.isMouse = false;
  if (!fireKey('keydown', key)) {
    return;
  }
  const target = receiver();
  spaceTarget = key.key === ' ' && (isPressable(target) || isToggle(target)) ? target : null;
  if (key.key === 'Tab') {
    pressTab(target);
  } else if (key.key === 'Escape') {
    pressEscape(target);
  } else if (key.key === 'Backspace' && isTextField(target)) {
    editing.deleteBackward(target);
  } else if (key.key === 'Enter' && target.matches('a[href]')) {
    fireClick(target, true, false);
  } else if (key.character && fireKey('keypress', key)) {
    typeCharacter(receiver(), key.character);
  }
}

/** @param {Key} key */
function comeUp(key) {
  if (fireKey('keyup', key) && spaceTarget === receiver()) {
    fireClick(spaceTarget, true, false);
  }
  spaceTarget = null;
}

/** The field, or the first in a form or the like. Null for the page as a whole.
 * @param {PageNode} named @returns {PageNode | undefined} */
function fieldAt(named) {
  if (named.matches('html, body')) {
    return null;
  }
  if (named.closest('[contenteditable]:not([contenteditable=false])')) {
    host.notModelled('typing in a contenteditable element');
  }
  const candidates = elementsIn([named]).filter(canBeFocused);
  return candidates[0] === named ? named : candidates.find(isTextField) ?? candidates[0];
}

/** Returns whether there is anywhere to type. Typing on screen at the page as a whole, whose number
 * is 0, leaves the focus where it is. @param {string} selector */
function giveFocus(selector) {
  const named = targetOf(selector);
  const field = named ? fieldAt(named) : undefined;
  if (field === undefined) {
    host.note('typing-lost', nameIn(selector));
  } else if (!selector.startsWith('0 ')) {
    moveFocus(field);
  }
  return field !== undefined;
}

/** Typing is a chain of tasks: the focus, and then each key going down and coming up.
 * @param {{ selector: string, text: string }} input */
function scheduleTyping(input) {
  const { selector, text } = input;
  let hasField = false;
  let after = post(labelFor('focus', selector), () => (hasField = giveFocus(selector)), input);
  (text.match(/\{[A-Z][a-z]+\}|./gsu) ?? []).map(keyFor).forEach((key, index) => {
    const name = key.key === key.character ? `'${key.key}'` : key.key;
    const [down, up] = ['keydown', 'keyup'].map((type) => host.label('input', type, name));
    const delay = PERIOD_MS - (index > 0 ? HELD_MS : 0);
    after = post(down, () => hasField && goDown(key), { after, delay });
    after = post(0, () => hasField && comeUp(key), { after, delay: HELD_MS });
    unshown.push(host.setLabel.bind(host, after, up));
  });
}

listenWatchers.push((/** @type {unknown} */ target, /** @type {string} */ type) => {
  if (type === 'keyup') {
    unshown.splice(0).forEach((show) => show());
  }
});

module.exports = { scheduleTyping };
