// The values between two others, where CSS has any. That decides whether a transition starts, and
// the sizes and places on the way decide when observers are called. Colours are not blended.

const { plainColor } = require('browser/style/colors');
const { rounded } = require('browser/style/lengths');

/** @typedef {(progress: number) => string} Blend */

// In place of a value that the browser would have, but that is not worked out here.
const UNKNOWN = 'unknown';
const NUMBER = /(?<![\w.])-?[\d.]+/g;
const LENGTH = /^(-?[\d.]+(px|%)|calc\(.*)$/;
const NEVER_BLENDS = /^(--|transition|animation|content$|will-change|background-image|font-family)/;
// Any two values of these blend, whatever they are made of.
const LISTS = /^(transform|translate|scale|rotate|(backdrop-)?filter|(box|text)-shadow)$/;

/** @param {string} value */
const isColor = (value) => value === UNKNOWN || /^(rgb|hsl)a?\(/.test(plainColor(value));

/** The same functions, with arguments that make them do nothing. @param {string} transform */
function identityLike(transform) {
  return transform.replace(/(\w+)\([^()]*\)/g, (call, name) => {
    return call.replace(NUMBER, name.startsWith('scale') ? '1' : '0');
  });
}

/** For two texts that differ only in their numbers. A bare 0 takes the other's unit.
 * @param {string} from @param {string} to @returns {Blend | undefined} */
function byNumbers(from, to) {
  const [starts, ends] = [from, to].map((text) => text.split(/((?<![\w.])-?[\d.]+)([a-z%]*)/));
  const fits = starts.length === ends.length && starts.every((piece, index) => {
    const isZero = index % 3 === 2 && Number(starts[index - 1]) * Number(ends[index - 1]) === 0;
    return index % 3 === 1 || piece === ends[index] || isZero;
  });
  /** @param {number} index @param {number} progress */
  function pieceAt(index, progress) {
    if (index % 3 === 1) {
      const start = Number(starts[index]);
      return rounded(start + (Number(ends[index]) - start) * progress);
    }
    return Number(ends[index - 1]) === 0 ? starts[index] : ends[index];
  }
  return fits ? (progress) => ends.map((each, at) => pieceAt(at, progress)).join('') : undefined;
}

/** Undefined where the value can only jump, as from `auto`, so that there is no transition.
 * @param {string} name @param {string} from @param {string} to @returns {Blend | undefined} */
function blendOf(name, from, to) {
  if (NEVER_BLENDS.test(name)) {
    return undefined;
  }
  if (name === 'visibility') {
    return from === 'visible' || to === 'visible' ? () => 'visible' : undefined;
  }
  if (name === 'transform' && (from === 'none' || to === 'none') && !/matrix/.test(from + to)) {
    const [start, end] = from === 'none' ? [identityLike(to), to] : [from, identityLike(from)];
    return byNumbers(start, end);
  }
  if (isColor(from) && isColor(to)) {
    return () => UNKNOWN;
  }
  const plain = /\d/.test(from) ? byNumbers(from, to) : undefined;
  if (!plain && LENGTH.test(from) && LENGTH.test(to)) {
    return (progress) => `calc(${from} * ${rounded(1 - progress)} + ${to} * ${rounded(progress)})`;
  }
  return plain ?? (LISTS.test(name) || name.endsWith('color') ? () => UNKNOWN : undefined);
}

module.exports = { blendOf };
