// Reads declarations, and spells out each shorthand as the properties that it sets.

const { initialValue } = require('browser/style/properties');
const { itemsOf, listOf, wordsOf } = require('browser/style/syntax');

/**
 * @typedef {[string, string]} Pair a property and its value
 * @typedef {[string, RegExp][]} Parts a shorthand's properties, with the words that each takes
 * @typedef {{ name: string, value: string, isImportant: boolean, pairs?: Pair[] }} Declaration
 */

const TIME = /^(-?[\d.]+m?s|calc\(.*)$/;
const EASING = /^(linear|ease(-in)?(-out)?|step-(start|end)|(cubic-bezier|steps|linear)\(.*)$/;
const LINE_STYLE = /^(none|hidden|dotted|dashed|solid|double|groove|ridge|inset|outset)$/;
const LINE_WIDTH = /^([\d.]|calc\(|thin|medium|thick)/;
const ANY = /./;

/** @param {string} name @returns {[string, Parts]} */
function line(name) {
  const width = `${name}-width`;
  return [name, [[width, LINE_WIDTH], [`${name}-style`, LINE_STYLE], [`${name}-color`, ANY]]];
}

/** Their words come in any order. Each goes to the first part that takes it and is still free.
 * @type {Map<string, Parts>} */
const UNORDERED = new Map([
  ...['border', 'border-top', 'border-right', 'border-bottom', 'border-left', 'outline'].map(line),
  ['background', [
    ['background-image', /^(none$|url\(|[\w-]*gradient\()/],
    ['background-color', /^(?!.*repeat|center|top|left|right|bottom|cover|contain|fixed)[#a-z]/i],
  ]],
  ['transition', [
    ['transition-duration', TIME], ['transition-delay', TIME],
    ['transition-timing-function', EASING], ['transition-behavior', /^(normal|allow-discrete)$/],
    ['transition-property', ANY],
  ]],
  ['animation', [
    ['animation-duration', TIME], ['animation-delay', TIME], ['animation-timing-function', EASING],
    ['animation-iteration-count', /^([\d.]+|infinite)$/],
    ['animation-direction', /^(normal|reverse|alternate(-reverse)?)$/],
    ['animation-fill-mode', /^(none|forwards|backwards|both)$/],
    ['animation-play-state', /^(running|paused)$/], ['animation-name', ANY],
  ]],
]);

/** @param {Parts} parts @param {string} layer one item of a list @returns {string[]} */
function shareOut(parts, layer) {
  /** @type {string[]} */
  const values = [];
  for (const word of wordsOf(layer)) {
    const index = parts.findIndex(([, takes], at) => !values[at] && takes.test(word));
    if (index >= 0) {
      values[index] = word;
    }
  }
  return parts.map(([name], index) => values[index] ?? initialValue(name) ?? 'initial');
}

/** @param {string} name @param {string} value @returns {Pair[]} */
function expand(name, value) {
  // Its values go round a box, and those that are left out mirror the others.
  const round = host.recorded('css-round-a-box', name)?.split(',');
  if (round) {
    const [first, second = first, third = first, fourth = second] = wordsOf(value);
    return round.map((each, index) => [each, [first, second, third, fourth][index] ?? 'unset']);
  }
  const parts = UNORDERED.get(name);
  if (!parts) {
    return [[name, value]];
  }
  if (/^(inherit|initial|unset)$/.test(value)) {
    return parts.flatMap(([part]) => expand(part, value));
  }
  /** @type {string[][]} */
  const layers = listOf(value).map((/** @type {string} */ layer) => shareOut(parts, layer));
  const kept = name === 'background' ? layers.slice(-1) : layers;
  return parts.flatMap(([part], index) => expand(part, kept.map((each) => each[index]).join(', ')));
}

/** The properties that a name stands for. @param {string} name */
function longhandsOf(name) {
  return expand(name, 'initial').map(([each]) => each);
}

/** One that uses var() can be spelt out only for a given element.
 * @param {string} text @returns {Declaration[]} none, if it is no declaration */
function declarationIn(text) {
  const [, written, value, important] =
    /^([\w-]+)\s*:\s*([^]+?)\s*(!\s*important)?$/.exec(text) ?? [];
  if (!written) {
    return [];
  }
  const plain = written.toLowerCase().replace(/^-?webkit-(?=trans|animation)/, '');
  const name = written.startsWith('--') ? written : plain;
  const pairs = value.includes('var(') ? undefined : expand(name, value);
  return [{ name, value, isImportant: Boolean(important), pairs }];
}

/** @param {string} block @returns {Declaration[]} */
function declarationsIn(block) {
  /** @type {{ head: string, body?: string }[]} */
  const items = itemsOf(block);
  return items.flatMap(({ head, body }) => (body === undefined ? declarationIn(head) : []));
}

module.exports = { expand, longhandsOf, declarationsIn };
