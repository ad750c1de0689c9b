// The locale methods as they are in US English, whatever locale is asked for. Each takes the
// receiver, QuickJS's own method, and then the arguments.

const ACCENTS = /[\u0300-\u036f]/g;
const DIGITS = /\d+/g;
const LONGEST_NUMBER = 20;
const CURRENCY_SIGNS = { USD: '$', EUR: '€', GBP: '£', CNY: 'CN¥' };

function admitToIgnoring(locales, options, heeded = []) {
  const isForeign = locales !== undefined && !/^en(-US)?$/i.test(String(locales));
  if (isForeign || Object.keys(options ?? {}).some((name) => !heeded.includes(name))) {
    host.note('locale');
  }
}

function number(self, original, locales, options) {
  const sign = options?.style === 'currency' ? CURRENCY_SIGNS[options.currency] : undefined;
  const heeded = ['minimumFractionDigits', 'maximumFractionDigits'];
  admitToIgnoring(locales, options, sign ? [...heeded, 'style', 'currency'] : heeded);
  const text = decimal(Number(original.call(self)), options, sign ? 2 : undefined);
  return sign ? text.replace(/^-?/, (minus) => minus + sign) : text;
}

function decimal(value, options, usualDigits) {
  if (!Number.isFinite(value)) {
    return String(value).replace('Infinity', '∞');
  }
  const least = options?.minimumFractionDigits
    ?? Math.min(usualDigits ?? 0, options?.maximumFractionDigits ?? Infinity);
  const most = options?.maximumFractionDigits ?? Math.max(least, usualDigits ?? 3);
  // 1.005 is stored as a little less, but is rounded as it is written.
  const nudged = Number.isInteger(value) ? value : value * (1 + Number.EPSILON);
  const [whole, fraction = ''] = nudged.toFixed(most).split('.');
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, ',');
  const kept = fraction.replace(/0+$/, '').padEnd(least, '0');
  return kept ? `${grouped}.${kept}` : grouped;
}

// The month, the day and the hour have no leading zero.
function unpadded(self, original, locales, options) {
  admitToIgnoring(locales, options);
  return original.call(self).replace(/\b0(?=\d\/|\d:\d\d:)/g, '');
}

function withZone(self, original) {
  return original.call(self).replace('GMT+0000', '$& (Coordinated Universal Time)');
}

function swapCase(text) {
  return text.replace(/\p{L}/gu, (letter) => {
    const lower = letter.toLowerCase();
    return letter === lower ? letter.toUpperCase() : lower;
  });
}

// Letters decide first, then accents, and then case, with lower before upper.
function sortKeys(value, options) {
  let text = String(value).normalize('NFD');
  if (options?.numeric) {
    text = text.replace(DIGITS, (digits) => digits.padStart(LONGEST_NUMBER, '0'));
  }
  const keys = [text.replace(ACCENTS, '').toLowerCase(), text.toLowerCase(), swapCase(text)];
  return keys.slice(0, { base: 1, accent: 2 }[options?.sensitivity]);
}

function compare(self, original, other, locales, options) {
  admitToIgnoring(locales, options, ['numeric', 'sensitivity']);
  const theirs = sortKeys(other, options);
  const orders = sortKeys(self, options).map((key, level) => original.call(key, theirs[level]));
  return Math.sign(orders.find((order) => order !== 0) ?? 0);
}

module.exports = { number, unpadded, withZone, compare };
