// Reads a style sheet into rules.

const { keysNeededBy, keysOn, matcher, specificityOf } = require('browser/dom/selectors');
const { isElement, outerLineage } = require('browser/dom/tree');
const { declarationsIn } = require('browser/style/declarations');
const { matchesMedia } = require('browser/style/media');
const { itemsOf, listOf } = require('browser/style/syntax');
const { noteUnknown } = require('browser/style/unknown');

/**
 * @typedef {object} Rule
 * @property {(element: PageNode) => boolean} matches
 * @property {string[]} keys those that an element needs, on it or above it, to match
 * @property {number} specificity
 * @property {object[]} declarations
 * @property {boolean} isForHost
 * @property {boolean} isStarting it is in @starting-style
 *
 * @typedef {object} Sheet
 * @property {Rule[]} rules weakest first
 * @property {Map<string, number[]>} byKey each rule's place, under one of its keys or under ''
 * @property {Map<string, string[]>} keyframes the properties that each animates
 * @property {string} selectors all of them, to tell what kinds of change can matter
 * @property {Record<string, boolean>} uses whether they have each pattern that was asked about
 *
 * @typedef {{ selector?: string, isStarting: boolean }} Context of the rules round a block
 */

const PSEUDO_ELEMENT = /::|:(before|after|first-line|first-letter)\b/;
const HARMLESS = /^@(charset|font-face|page|counter-style|-(moz|o|ms)-keyframes|import.*fonts?)\b/;

/** @param {Sheet} sheet @param {string} selector @param {{ name: string }[]} declarations
 * @param {boolean} isStarting */
function addRule(sheet, selector, declarations, isStarting) {
  if (PSEUDO_ELEMENT.test(selector)) {
    // Nothing here draws or measures them, but their events would reach the element.
    const moves = declarations.some(({ name }) => /^(transition|animation)/.test(name));
    if (/::(slotted|part)/.test(selector)) {
      noteUnknown(selector);
    } else if (moves) {
      noteUnknown(selector, ['motion']);
    }
    return;
  }
  const specificity = specificityOf(selector);
  if (specificity === undefined) {
    noteUnknown(selector);
    return;
  }
  const isForHost = /^:host(\(.*\))?$/.test(selector);
  const matches = matcher(selector);
  // Every element must see that the sheet has a starting style, even one that is not for it.
  const keys = isStarting ? [] : keysNeededBy(selector);
  sheet.rules.push({ matches, keys, specificity, declarations, isForHost, isStarting });
  sheet.selectors += `${selector},`;
}

/** @param {string} selector @param {string | undefined} outer */
function nested(selector, outer) {
  /** @param {string} each */
  const within = (each) => (each.includes('&') ? each : `& ${each}`).replace(/&/g, `:is(${outer})`);
  return outer ? listOf(selector).map(within).join(',') : selector;
}

/** @param {string} body @returns {string[]} */
function animatedBy(body) {
  /** @type {{ pairs?: string[][], name: string }[]} */
  const all = itemsOf(body).flatMap((/** @type {any} */ step) => declarationsIn(step.body ?? ''));
  return all.flatMap(({ pairs, name }) => pairs?.map(([each]) => each) ?? name);
}

/** @param {Sheet} sheet @param {string} head @param {string} body @param {Context} context */
function readAtRule(sheet, head, body, context) {
  const [, keyword, rest] = /^@(?:-webkit-)?([\w-]*)\s*([^]*)$/.exec(head) ?? [];
  const applies = keyword === 'media' ? matchesMedia(rest) : undefined;
  if (keyword === 'keyframes') {
    sheet.keyframes.set(rest, animatedBy(body));
  } else if (keyword === 'starting-style') {
    readBlock(sheet, body, { ...context, isStarting: true });
  } else if (applies) {
    readBlock(sheet, body, context);
  } else if (applies === undefined && !HARMLESS.test(head)) {
    noteUnknown(head);
  }
}

/** @param {Sheet} sheet @param {string} block @param {Context} context */
function readBlock(sheet, block, context) {
  if (context.selector) {
    const declarations = declarationsIn(block);
    for (const selector of listOf(context.selector)) {
      addRule(sheet, selector, declarations, context.isStarting);
    }
  }
  for (const { head, body } of itemsOf(block)) {
    if (head.startsWith('@')) {
      readAtRule(sheet, head, body ?? '', context);
    } else if (body !== undefined) {
      readBlock(sheet, body, { ...context, selector: nested(head, context.selector) });
    }
  }
}

/** Each goes under its rarest key, which the fewest elements are likely to have.
 * @param {Sheet} sheet */
function fileRules({ rules, byKey }) {
  const counts = new Map();
  rules.flatMap((rule) => rule.keys).forEach((key) => counts.set(key, (counts.get(key) ?? 0) + 1));
  rules.forEach(({ keys }, place) => {
    const [key = ''] = keys.toSorted((first, second) => counts.get(first) - counts.get(second));
    const places = byKey.get(key) ?? [];
    places.push(place);
    byKey.set(key, places);
  });
}

/** Those that may match, weakest first. @param {Sheet} sheet @param {PageNode} element */
function likelyRules({ rules, byKey }, element) {
  const keys = new Set(['', ...outerLineage(element).filter(isElement).flatMap(keysOn)]);
  const places = [...keys].flatMap((key) => byKey.get(key) ?? []);
  return places.sort((first, second) => first - second).map((place) => rules[place]);
}

/** All the sheets of a document or a shadow root as one, for the window's present size.
 * @param {{ text: string, media?: string }[]} sources @returns {Sheet} */
function readSheets(sources) {
  /** @type {Sheet} */
  const sheet = { rules: [], byKey: new Map(), keyframes: new Map(), selectors: '', uses: {} };
  for (const { text, media = '' } of sources) {
    readAtRule(sheet, `@media ${media}`, text, { isStarting: false });
  }
  sheet.rules.sort((first, second) => first.specificity - second.specificity);
  fileRules(sheet);
  return sheet;
}

module.exports = { readSheets, likelyRules };
