// What a key does to the text of a field.

const { fire } = require('common/event-target');
const { value: controlValue, setState } = require('browser/dom/controls');
const { focusedElement } = require('browser/dom/focus');
const { moveCaret, rangeOf, setSelectionRange, textOf } = require('browser/dom/selection');
const { NODE } = require('browser/dom/tree');

const BUBBLES = { bubbles: true, composed: true };
const START_OF_NUMBER = /^[-+]?\d*\.?\d*(e[-+]?\d*)?$/i;

/** Returns whether the edit may go ahead.
 * @param {PageNode} field @param {string} inputType @param {string | null} data */
function announceEdit(field, inputType, data = null) {
  const init = { ...BUBBLES, cancelable: true, inputType, data };
  return fire(field, 'beforeinput', 'InputEvent', init) && focusedElement() === field;
}

/** Puts a piece in place of a range, unless the field refuses the result.
 * @param {PageNode} field @param {number[]} range @param {string} piece
 * @param {string} inputType */
function replace(field, [start, end], piece, inputType) {
  const text = textOf(field).slice(0, start) + piece + textOf(field).slice(end);
  const fits = field.type === 'number'
    ? START_OF_NUMBER.test(text)
    : field.maxLength < 0 || text.length <= field.maxLength;
  if (field.readOnly || (piece ? !fits : start === end)) {
    return;
  }
  // Not through the setter, which a framework may have replaced to see the program's own writes.
  field[NODE].uncommitted ??= { from: field.value };
  field[NODE].typed = text;
  setState(field, 'value', text);
  moveCaret(field, start + piece.length);
  const data = inputType === 'insertText' ? piece : null;
  fire(field, 'input', 'InputEvent', { ...BUBBLES, inputType, data });
}

/** @param {PageNode} field @param {string} piece a character, or a line break */
function insert(field, piece) {
  const inputType = piece === '\n' ? 'insertLineBreak' : 'insertText';
  if (announceEdit(field, inputType, piece === '\n' ? null : piece)
    && fire(field, 'textInput', 'TextEvent', { ...BUBBLES, cancelable: true, data: piece })) {
    replace(field, rangeOf(field), piece, inputType);
  }
}

/** @param {PageNode} field */
function deleteBackward(field) {
  if (!field.readOnly && announceEdit(field, 'deleteContentBackward')) {
    const [start, end] = rangeOf(field);
    const last = start === end ? [...textOf(field).slice(0, start)].at(-1) : '';
    replace(field, [start - (last?.length ?? 0), end], '', 'deleteContentBackward');
  }
}

/** The program's own edit, which fires no `input`.
 * @param {PageNode} field @param {string} piece @param {number} from @param {number} to */
function setRangeText(field, piece, from = rangeOf(field)[0], to = rangeOf(field)[1], mode = '') {
  const [start, end] = rangeOf(field);
  const after = from + piece.length;
  /** @param {number} at @param {number} ifReplaced */
  function kept(at, ifReplaced) {
    if (at > to) {
      return at + after - to;
    }
    return at > from ? ifReplaced : at;
  }
  controlValue.set(field, textOf(field).slice(0, from) + piece + textOf(field).slice(to));
  const range = { select: [from, after], start: [from, from], end: [after, after] }[mode];
  const [first, last] = range ?? [kept(start, from), kept(end, after)];
  setSelectionRange(field, first, last);
}

/** @param {PageNode} field */
const clear = (field) => replace(field, [0, textOf(field).length], '', '');

module.exports = { announceEdit, insert, deleteBackward, clear, setRangeText };
