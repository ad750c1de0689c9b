// From the value that won the cascade to the computed one: inheritance, units and colours.

const { absolute, pixelsOf } = require('browser/style/lengths');
const { initialValue, isInherited } = require('browser/style/properties');
const { wordsOf } = require('browser/style/syntax');

const USUAL_FONT_SIZE = 16;
const LENGTHS = /(width|height|top|left|right|bottom|radius|gap|spacing|offset|size|basis)$/;
const COLORS = /(color|shadow|^fill|^stroke)$/;
const WORDS = new Map([
  ['thin', '1px'], ['medium', '3px'], ['thick', '5px'], ['currentColor', 'currentcolor'],
]);

/** @param {Style | undefined} style @returns {number} */
function fontSizeOf(style) {
  return (style && pixelsOf(computedValue(style, 'font-size'))) ?? USUAL_FONT_SIZE;
}

/** @param {Style} style @returns {Style} */
const rootOf = (style) => (style.parent ? rootOf(style.parent) : style);

/** @param {Style} style @param {string} name @param {string} written */
function resolve(style, name, written) {
  const isFontSize = name === 'font-size';
  /** A font's own size is measured against those above it. @param {string} unit */
  function fontSize(unit) {
    const base = unit === 'rem' ? rootOf(style) : style;
    return fontSizeOf(isFontSize && base === style ? style.parent : base);
  }
  const text = absolute(WORDS.get(written) ?? written, fontSize)
    .replace(/(?<![\w#.])\.\d/g, '0$&')
    .replace(/(?<![\w#.])\d+\.\d+/g, (/** @type {string} */ number) => Number(number));
  if (isFontSize && text.endsWith('%')) {
    return `${pixelsOf(text, fontSize('em'))}px`;
  }
  if (name === 'font-weight') {
    return text.replace('normal', '400').replace(/^bold$/, '700');
  }
  if (COLORS.test(name)) {
    return wordsOf(text).map(require('browser/style/colors').plainColor).join(' ');
  }
  return text === '0' && LENGTHS.test(name) ? '0px' : text;
}

/** @param {Style} style @param {string} name @returns {string} */
function compute(style, name) {
  const written = style.declared.get(name) ?? 'unset';
  const isUnset = /^(unset|revert|)$/.test(written);
  if (style.parent && (written === 'inherit' || (isUnset && isInherited(name)))) {
    return computedValue(style.parent, name);
  }
  const isLineWidth = /^border-.*-width$/.test(name);
  if (isLineWidth && /none|hidden/.test(computedValue(style, name.replace('width', 'style')))) {
    return '0px';
  }
  if (isUnset || /^(inherit|initial)$/.test(written)) {
    return initialValue(name) ?? '';
  }
  return name.startsWith('--') || /url\(|["']/.test(written)
    ? written
    : resolve(style, name, written);
}

/** It takes no account of transitions, and is '' where the initial value is not on record.
 * @param {Style} style @param {string} name @returns {string} */
function computedValue(style, name) {
  const known = (style.computed ??= new Map());
  if (!known.has(name)) {
    known.set(name, compute(style, name));
  }
  return known.get(name);
}

module.exports = { computedValue };
