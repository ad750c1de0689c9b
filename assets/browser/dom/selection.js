// The caret of a text field, or the text that is selected in it.

const { Event } = require('common/event');
const { fire, isListenedFor } = require('common/event-target');
const { instanceOf } = require('common/names');
const { isTextField } = require('browser/dom/controls');
const { NODE, childrenOf } = require('browser/dom/tree');
const { postEventTask } = require('browser/event-tasks');
const { queueFrameEvent } = require('browser/rendering');

/** @type {PageNode} The element that the page's own caret was last put in. */
let holder = null;

/** With what its value leaves out, such as a number that is half typed.
 * @param {PageNode} field @returns {string} */
const textOf = (field) => field[NODE].typed ?? field.value;

/** @param {PageNode} field @returns {number[]} its start and its end */
function rangeOf(field) {
  return (field[NODE].range ?? [0, 0]).map((/** @type {number} */ at) =>
    Math.min(at, textOf(field).length));
}

/** Any number of changes share one task. @param {PageNode} target a field, or the document */
function queueChange(target) {
  if (isListenedFor('selectionchange') && !target[NODE].isChangeDue) {
    target[NODE].isChangeDue = true;
    postEventTask(target, 'selectionchange', () => {
      target[NODE].isChangeDue = false;
      fire(target, 'selectionchange', 'Event', { bubbles: target.nodeType === 1 });
    });
  }
}

/** Returns whether that is a change.
 * @param {PageNode} field @param {number} start @param {number} end */
function moveCaret(field, start = Infinity, end = start) {
  const before = String(field[NODE].range ?? [0, 0]);
  field[NODE].range = [Math.min(start, end), end];
  field[NODE].range = rangeOf(field);
  const hasMoved = String(field[NODE].range) !== before;
  if (hasMoved) {
    queueChange(field);
  }
  return hasMoved;
}

/** @param {PageNode} field @param {unknown} start @param {unknown} end */
function setSelectionRange(field, start, end) {
  if (moveCaret(field, Number(start) >>> 0, Number(end) >>> 0) && isListenedFor('select')) {
    queueFrameEvent(field, new Event('select', { bubbles: true }));
  }
}

/** @param {PageNode} field */
function select(field) {
  setSelectionRange(field, 0, textOf(field).length);
  field.focus();
}

/** A press on plain content puts the page's caret there. @param {PageNode} element */
function pressContent(element) {
  if (fire(element, 'selectstart', 'Event', { bubbles: true, cancelable: true })
    && holder !== element) {
    holder = element;
    queueChange(element.ownerDocument);
  }
}

/** @param {PageNode} field that has just been given the focus */
function enter(field) {
  holder = field;
  queueChange(field);
}

/** From outside, a caret in a field is seen to be just before that field. */
function getSelection() {
  /** @param {'node' | 'offset'} part */
  function find(part) {
    if (holder && !isTextField(holder)) {
      host.notModelled('the place of the caret in the page');
    }
    const node = holder?.parentNode ?? null;
    return { node, offset: node ? childrenOf(node).indexOf(holder) : 0 }[part];
  }
  const [node, offset] = [{ get: () => find('node') }, { get: () => find('offset') }];
  const members = { anchorNode: node, focusNode: node, anchorOffset: offset, focusOffset: offset };
  return Object.defineProperties(instanceOf('Selection'), members);
}

/** As `selectionStart` or `selectionEnd`. @param {0 | 1} end */
const edge = (end) => ({
  get: (/** @type {PageNode} */ field) =>
    (/^(text|textarea|search|tel|url|password)$/.test(field.type) ? rangeOf(field)[end] : null),
  /** @param {PageNode} field @param {number} at */
  set(field, at) {
    const [start, last] = rangeOf(field);
    setSelectionRange(field, end ? start : at, end ? at : Math.max(at, last));
  },
});

module.exports = {
  textOf, rangeOf, moveCaret, setSelectionRange, select, pressContent, enter, getSelection,
  selectionStart: edge(0), selectionEnd: edge(1),
};
