// Of Intl, only what toLocaleString does for numbers.

const { number } = require('common/locale');
const { complete, completeGlobals } = require('common/names');

/** It may be called without `new`. @param {unknown} locales @param {object} [options] */
function NumberFormat(locales, options) {
  const format = (/** @type {unknown} */ value) => (
    number(Number(value), Number.prototype.valueOf, locales, options)
  );
  return Object.create(NumberFormat.prototype, { format: { value: format } });
}

complete(NumberFormat, 'Intl.NumberFormat');

module.exports = completeGlobals({ Intl: { NumberFormat } });
