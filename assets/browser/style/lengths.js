// Turns lengths into pixels, and works out calc().

const { replaceCalls } = require('browser/style/syntax');
const { viewport } = require('browser/style/updates');

const RELATIVE = /(?<![\w#.])(\d*\.?\d+)(r?em|[dsl]?v[wh]|vmin|vmax|pt|in|cm|mm)\b/g;
const MATH = /(?<![\w-])(calc|min|max|clamp)\(/;
const PIXELS_PER_INCH = 96;

/** With as many digits as Chromium gives. @param {number} number */
const rounded = (number) => Number(number.toPrecision(6));

/** @param {string} unit @param {(unit: string) => number} fontSize */
function pixelsPer(unit, fontSize) {
  const { width, height } = viewport;
  const perHundred = {
    vw: width, vh: height, vmin: Math.min(width, height), vmax: Math.max(width, height),
  }[unit.replace(/^[dsl]v/, 'v')];
  const perInch = { in: 1, pt: 72, cm: 2.54, mm: 25.4 }[unit];
  if (perInch) {
    return PIXELS_PER_INCH / perInch;
  }
  return perHundred === undefined ? fontSize(unit) : perHundred / 100;
}

/** A sum of products, whose terms have spaces between them. @param {string} text */
function sumOf(text) {
  const terms = text.replace(/\s-\s/g, ' + -1 * ').split(/\s\+\s/);
  /** @param {number} product @param {string} factor */
  function apply(product, factor) {
    const number = Number.parseFloat(factor.replace(/^[*/]/, ''));
    return factor[0] === '/' ? product / number : product * number;
  }
  return terms.reduce((sum, term) => sum + term.split(/(?=[*/])/).reduce(apply, 1), 0);
}

/** @param {string} inside @param {string} name @returns {number} */
function calculate(inside, name) {
  const flat = replaceCalls(inside, /[a-z]*\(/, calculate);
  const values = flat.split(',').map(sumOf);
  if (name === 'clamp') {
    return Math.max(values[0], Math.min(values[1], values[2]));
  }
  return name === 'max' ? Math.max(...values) : Math.min(...values);
}

/** One that mixes units is left for layout. @param {string} inside @param {string} name */
function simplified(inside, name) {
  const units = [...new Set(inside.match(/(?<=\d)[a-z%]+/g))];
  if (units.length > 1) {
    return `${name}(${inside})`;
  }
  return `${rounded(calculate(inside, name))}${units[0] ?? ''}`;
}

/** @param {string} text @param {(unit: string) => number} fontSize for em and rem
 * @returns {string} */
function absolute(text, fontSize) {
  const inPixels = text.replace(
    RELATIVE,
    (found, number, unit) => `${rounded(number * pixelsPer(unit, fontSize))}px`,
  );
  return replaceCalls(inPixels, MATH, simplified);
}

/** Undefined for what is no length, or is a share of an unknown whole.
 * @param {string} text a computed value @param {number} [whole] */
function pixelsOf(text, whole = NaN) {
  const plain = text.replace(/[\d.]+%/g, (share) => `${(parseFloat(share) * whole) / 100}px`);
  const length = plain.includes('(') ? replaceCalls(plain, MATH, simplified) : plain;
  return /^(-?[\d.]+(e-\d+)?px|0)$/.test(length) ? Number.parseFloat(length) : undefined;
}

module.exports = { absolute, pixelsOf, rounded };
