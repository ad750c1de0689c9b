// The values between two others, where CSS has any.

const { channelsOf, colorText } = require('browser/style/colors');
const { rounded } = require('browser/style/lengths');

/** @typedef {(progress: number) => string} Blend */

// In place of a value that the browser would have, but that is not worked out here.
const UNKNOWN = 'unknown';
const NUMBER = /(?<![\w.])-?[\d.]+/g;
const LENGTH = /^(-?[\d.]+(px|%)|calc\(.*)$/;
const NEVER_BLENDS = /^(--|transition|animation|content$|will-change|background-image|font-family)/;
// Any two values of these blend, whatever they are made of.
const LISTS = /^(transform|translate|scale|rotate|(backdrop-)?filter|(box|text)-shadow)$/;

/** @param {number} from @param {number} to @param {number} progress */
const mix = (from, to, progress) => from + (to - from) * progress;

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
      return rounded(mix(Number(starts[index]), Number(ends[index]), progress));
    }
    return Number(ends[index - 1]) === 0 ? starts[index] : ends[index];
  }
  return fits ? (progress) => ends.map((each, at) => pieceAt(at, progress)).join('') : undefined;
}

/** A colour counts for as much as it is opaque. @param {number[]} from @param {number[]} to
 * @returns {Blend} */
function byChannels(from, to) {
  return (progress) => {
    const alpha = mix(from[3], to[3], progress);
    const rgb = [0, 1, 2].map((at) => mix(from[at] * from[3], to[at] * to[3], progress));
    return colorText([...rgb.map((channel) => channel / (alpha || 1)), alpha]);
  };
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
  const [first, second] = [from, to].map(channelsOf);
  if (first && second) {
    return byChannels(first, second);
  }
  const plain = /\d/.test(from) ? byNumbers(from, to) : undefined;
  if (!plain && LENGTH.test(from) && LENGTH.test(to)) {
    return (progress) => `calc(${from} * ${rounded(1 - progress)} + ${to} * ${rounded(progress)})`;
  }
  return plain ?? (LISTS.test(name) || name.endsWith('color') ? () => UNKNOWN : undefined);
}

module.exports = { blendOf, UNKNOWN };
