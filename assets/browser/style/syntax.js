// Takes CSS text apart: into lists, blocks and declarations. It knows no property.

/** @typedef {{ head: string, body?: string }} Item a declaration, or a rule with its block */

const STRING = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const COMMENT_OR_STRING = new RegExp(String.raw`${STRING}|\/\*[^]*?(?:\*\/|$)`, 'g');
const MARK_OR_STRING = new RegExp(String.raw`${STRING}|[()[\]{};,\s]`, 'g');

/** The marks that are inside no brackets or quotes, with the outermost brackets themselves.
 * @param {string} text @returns {Generator<[string, number]>} */
function* outerMarks(text) {
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(MARK_OR_STRING)) {
    depth = Math.max(0, depth - Number(')]}'.includes(mark)));
    if (depth === 0) {
      yield [mark, index];
    }
    depth += Number('([{'.includes(mark));
  }
}

/** @param {string} text @param {RegExp} separator */
function split(text, separator) {
  const pieces = [];
  let start = 0;
  for (const [mark, index] of outerMarks(text)) {
    if (mark.length === 1 && separator.test(mark)) {
      pieces.push(text.slice(start, index));
      start = index + 1;
    }
  }
  return [...pieces, text.slice(start)].map((piece) => piece.trim()).filter(Boolean);
}

/** @param {string} text */
const listOf = (text) => split(text, /,/);
/** @param {string} text */
const wordsOf = (text) => split(text, /\s/);

/** What a sheet, a block or a style attribute holds. @param {string} source @returns {Item[]} */
function itemsOf(source) {
  const text = source.replace(COMMENT_OR_STRING, (found) => (found[0] === '/' ? ' ' : found));
  /** @type {Item[]} */
  const items = [];
  let start = 0;
  let opened = -1;
  /** @param {number} index */
  function end(index) {
    const body = opened < 0 ? undefined : text.slice(opened + 1, index);
    items.push({ head: text.slice(start, opened < 0 ? index : opened).trim(), body });
    start = index + 1;
    opened = -1;
  }
  for (const [mark, index] of outerMarks(text)) {
    if (mark === '{') {
      opened = index;
    } else if (mark === ';' || mark === '}') {
      end(index);
    }
  }
  end(text.length);
  return items.filter((item) => item.head);
}

/** Replaces each outermost call of some functions.
 * @param {string} text @param {RegExp} opening matches a name and its bracket
 * @param {(inside: string, name: string) => string} replace @returns {string} */
function replaceCalls(text, opening, replace) {
  const found = opening.exec(text);
  if (!found) {
    return text;
  }
  const rest = text.slice(found.index + found[0].length - 1);
  const end = [...outerMarks(rest)].find(([mark]) => mark === ')')?.[1] ?? rest.length;
  const value = replace(rest.slice(1, end), found[0].slice(0, -1));
  return text.slice(0, found.index) + value + replaceCalls(rest.slice(end + 1), opening, replace);
}

module.exports = { listOf, wordsOf, itemsOf, replaceCalls };
