// getComputedStyle. Calling it does nothing; reading a value brings style up to date.

const { instanceOf } = require('common/names');
const { hyphenated, isCssProperty } = require('browser/dom/attribute-views');
const { NODE, failure, isConnected } = require('browser/dom/tree');
const { boxOf, measure } = require('browser/layout');
const { longhandsOf } = require('browser/style/declarations');
const { pixelsOf, rounded } = require('browser/style/lengths');
const { isInherited } = require('browser/style/properties');
const { listOf } = require('browser/style/syntax');
const { requireKnownValues } = require('browser/style/unknown');
const { forceLayout, forceStyle, isAnimated } = require('browser/style/updates');
const { computedValue } = require('browser/style/values');

const API = 'getComputedStyle';
const OF_LAYOUT = /^(width|height|top|left|right|bottom|transform)$/;
const ROUND_A_BOX = /^(margin|padding|overflow|border-(width|color|style|radius))$/;
const UNRESOLVED = /unknown|calc\(|hsl\(|^$/;
// Tags, and the properties that the browser's own sheet gives them, which are not on record here.
const BROWSERS_OWN = [
  [/^(body|p|h[1-6]|[uod]l|dd|pre|hr|blockquote|figure|t[dh])$/, /^(margin|padding|border)/],
  [/^(h[1-6]|b|strong|i|em|small|pre|code|th)$/, /^(font|text-align)/],
  [/^(a|mark|label)$/, /color$|^cursor/],
  [/^(button|input|select|textarea|fieldset|dialog)$/, /^(?!--|opacity|visibility|trans|anim)/],
];

/** @param {string} name @returns {never} */
const refuse = (name) => host.notModelled(`computed ${name}`);

/** The style, its own or one above, that decides a property.
 * @param {Style} style @param {string} name @returns {Style} */
function sourceOf(style, name) {
  const { element, declared, parent } = style;
  if (isAnimated(element, (/** @type {string} */ each) => each === name)) {
    refuse(`${name} under an animation`);
  }
  if (declared.has(name) || element[NODE].transitions?.has(name)) {
    return style;
  }
  if (BROWSERS_OWN.some(([tags, names]) => tags.test(element.localName) && names.test(name))) {
    refuse(`${name} of <${element.localName}>`);
  }
  return parent && isInherited(name) ? sourceOf(parent, name) : style;
}

/** @param {Style} style @param {string} name @returns {string} */
function currentValue(style, name) {
  const source = sourceOf(style, name);
  const value = source.element[NODE].transitions?.get(name)?.value() ?? computedValue(source, name);
  return value === 'currentcolor' && name !== 'color' ? currentValue(style, 'color') : value;
}

/** @param {Style} style @param {string} name @param {string} value */
function usedValue(style, name, value) {
  const { element } = style;
  if (name === 'transform') {
    const matrix = require('browser/style/transforms').matrixOf(value, boxOf(element));
    return matrix ? `matrix(${matrix.map(rounded).join(', ')})` : refuse(name);
  }
  if (name === 'width' || name === 'height') {
    const isOuter = computedValue(style, 'box-sizing') === 'border-box';
    const box = host.isOnlyStyling(name) ? boxOf(element) : measure(element, name);
    return `${rounded((isOuter ? box : box.content)[name])}px`;
  }
  const isPlaced = computedValue(style, 'position') !== 'static';
  return isPlaced && pixelsOf(value) === undefined ? refuse(name) : value;
}

/** A box that is taken out of the flow, or laid out by its parent, becomes a block.
 * @param {Style} style */
function displayOf(style) {
  const isBlockified = /absolute|fixed/.test(computedValue(style, 'position'))
    || computedValue(style, 'float') !== 'none' || /flex|grid/.test(style.parent?.display ?? '');
  return isBlockified ? style.display.replace(/^inline$/, 'block').replace('inline-', '')
    : style.display;
}

/** @param {Style} style @param {string} name */
function longhandValue(style, name) {
  if (name === 'display') {
    return displayOf(style);
  }
  const value = currentValue(style, name);
  if (/^(transition|animation)-(duration|delay)$/.test(name)) {
    const { milliseconds } = require('browser/style/timeline');
    const seconds = (/** @type {string} */ time) => `${rounded(milliseconds(time) / 1000)}s`;
    return listOf(value).map(seconds).join(', ');
  }
  const hasBox = style.isRendered && (displayOf(style) !== 'inline' || style.element.src);
  if (OF_LAYOUT.test(name) && hasBox && value !== 'none') {
    return usedValue(style, name, value);
  }
  const isOfLayout = /^(margin|padding)/.test(name) && pixelsOf(value) === undefined;
  const isReworded = /shadow$/.test(name) && value !== 'none';
  const isUnknown = UNRESOLVED.test(value) || isOfLayout || isReworded
    || (name.endsWith('color') && !value.startsWith('rgb'));
  return isUnknown && !name.startsWith('--') ? refuse(name) : value;
}

/** As few values as say the same, for a shorthand that goes round a box. @param {string[]} sides */
function shortest([top, right, bottom = top, left = right]) {
  const count = [true, right !== top, bottom !== top, left !== right].lastIndexOf(true) + 1;
  return [top, right, bottom, left].slice(0, count).join(' ');
}

/** @param {PageNode} element @param {string} name */
function read(element, name) {
  if (!isConnected(element)) {
    return '';
  }
  (OF_LAYOUT.test(name) ? forceLayout : forceStyle)(API, element);
  if (!host.isOnlyStyling(name)) {
    requireKnownValues();
  }
  /** @type {string[]} */
  const longhands = longhandsOf(name);
  if (longhands.length > 1 && !ROUND_A_BOX.test(name)) {
    refuse(name);
  }
  const values = longhands.map((each) => longhandValue(element[NODE].style, each));
  return values.length > 1 ? shortest(values) : values[0];
}

/** @param {PageNode} element @param {unknown} pseudoElement */
function getComputedStyle(element, pseudoElement = undefined) {
  if (!element?.[NODE]?.attributes) {
    throw failure('Window.getComputedStyle', "parameter 1 is not of type 'Element'.");
  }
  if (String(pseudoElement).startsWith(':')) {
    host.notModelled('the style of a pseudo-element');
  }
  /** @param {string} name */
  function getPropertyValue(name) {
    return String(name).startsWith('--') || isCssProperty(name) ? read(element, name) : '';
  }
  return new Proxy(instanceOf('CSSStyleDeclaration', { getPropertyValue }), {
    has: (target, key) => isCssProperty(key) || key in target,
    get: (target, key) => (isCssProperty(key) ? read(element, hyphenated(key)) : target[key]),
  });
}

module.exports = { getComputedStyle };
