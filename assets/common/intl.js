// Of Intl, only what toLocaleString does for numbers, and what packages measure text with.

const { number } = require('common/locale');
const { completeGlobals } = require('common/names');

const MAY_JOIN = /[\p{M}\p{Cf}\p{RI}\p{EMod}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}]/u;

/** It may be called without `new`. @param {unknown} locales @param {object} [options] */
function NumberFormat(locales, options) {
  const format = (/** @type {unknown} */ value) => (
    number(Number(value), Number.prototype.valueOf, locales, options)
  );
  return Object.create(NumberFormat.prototype, { format: { value: format } });
}

class Segmenter {
  #granularity;

  /** @param {unknown} locales @param {{ granularity?: string }} [options] */
  constructor(locales, options) {
    this.#granularity = options?.granularity ?? 'grapheme';
  }

  /** Only where each character is a segment by itself. @param {string} input */
  segment(input) {
    if (this.#granularity !== 'grapheme' || MAY_JOIN.test(input)) {
      host.notModelled('Intl.Segmenter with this text');
    }
    const characters = [...input.matchAll(/\r\n|[^]/gu)];
    return characters.map(({ 0: segment, index }) => ({ segment, index, input }));
  }
}

const Intl = { NumberFormat, ...(host.recorded('Intl', 'Segmenter') && { Segmenter }) };

module.exports = completeGlobals({ Intl });
