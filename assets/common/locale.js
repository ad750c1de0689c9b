// The locale methods, for the locales in the table below. The default is US English, in UTC. Any
// other locale or option stops the run. Each method takes the receiver, QuickJS's own method, and
// then the arguments.

const ACCENTS = /[\u0300-\u036f]/g;
const DIGITS = /\d+/g;
const LONGEST_NUMBER = 20;
// The order of the Unicode collation, in which these all come before digits and letters.
const PUNCTUATION = '\t\n\r _-,;:!?.\'"()[]{}@*/\\&#%`^+<=>|~$';
const US_SIGNS = { USD: '$', EUR: '€', GBP: '£', CNY: 'CN¥' };

const LOCALES = {
  'en-us': { date: 'M/D/Y', joint: ', ', hour12: true, signs: US_SIGNS },
  'en-gb': { date: 'DD/MM/Y', joint: ', ', hour12: false, signs: { ...US_SIGNS, USD: 'US$' } },
  'zh-cn': {
    date: 'Y/M/D', joint: ' ', hour12: false, signs: { ...US_SIGNS, USD: 'US$', CNY: '¥' },
  },
};
const SHORT_NAMES = { '': 'en-us', default: 'en-us', en: 'en-us', zh: 'zh-cn' };

function localeFor(locales) {
  const [given = ''] = [locales].flat();
  const name = String(given).toLowerCase();
  return LOCALES[SHORT_NAMES[name] ?? name] ?? host.notModelled(`the locale '${given}'`);
}

// `heeded` has a test for the value of each option that is modelled.
function admitOptions(options, heeded) {
  for (const [name, value] of Object.entries(options ?? {})) {
    if (value !== undefined && !heeded[name]?.(value)) {
      host.notModelled(`the locale option ${name}: ${value}`);
    }
  }
}

const anyValue = () => true;

function number(self, original, locales, options) {
  const { signs } = localeFor(locales);
  admitOptions(options, {
    minimumFractionDigits: anyValue,
    maximumFractionDigits: anyValue,
    style: (style) => style === 'decimal' || style === 'currency',
    currency: (currency) => Object.hasOwn(signs, currency),
  });
  const sign = options?.style === 'currency' ? signs[options.currency] : undefined;
  const value = typeof self === 'bigint' ? self : Number.prototype.valueOf.call(self);
  const text = decimal(value, options, sign ? 2 : undefined);
  return sign ? text.replace(/^-?/, (minus) => minus + sign) : text;
}

// 1.005 is stored as a little less, but is rounded as it is written: half of a unit goes up.
function fixed(value, digits) {
  const [, sign, whole, fraction = '', power = 0] = /^(-?)(\d+)(?:\.(\d+))?(?:e(.+))?$/.exec(value);
  const shift = Number(power) - fraction.length + digits;
  const unit = 10n ** BigInt(Math.abs(shift));
  const written = BigInt(whole + fraction);
  const rounded = shift < 0 ? (written + unit / 2n) / unit : written * unit;
  const text = String(rounded).padStart(digits + 1, '0');
  return (Object.is(value, -0) ? '-' : sign) + (digits > 0 ? `${text.slice(0, -digits)}.${text.slice(-digits)}` : text);
}

function decimal(value, options, usualDigits) {
  if (typeof value === 'number' && !Number.isFinite(value)) {
    return String(value).replace('Infinity', '∞');
  }
  const least = options?.minimumFractionDigits
    ?? Math.min(usualDigits ?? 0, options?.maximumFractionDigits ?? Infinity);
  const most = options?.maximumFractionDigits ?? Math.max(least, usualDigits ?? 3);
  const [whole, fraction = ''] = fixed(value, most).split('.');
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, ',');
  const kept = fraction.replace(/0+$/, '').padEnd(least, '0');
  return kept ? `${grouped}.${kept}` : grouped;
}

const twoDigits = (value) => String(value).padStart(2, '0');

function dayIn(locale, moment) {
  const parts = { Y: moment.getFullYear(), M: moment.getMonth() + 1, D: moment.getDate() };
  const written = (run, letter) => (run.length > 1 ? twoDigits(parts[letter]) : parts[letter]);
  return locale.date.replace(/([YMD])\1?/g, written);
}

// The fields that are named, or else all three. An hour that is 'numeric' has no leading zero.
function timeIn(locale, moment, options) {
  const { hour, minute, second } = options ?? {};
  const hours = moment.getHours();
  const seconds = !minute || second ? `:${twoDigits(moment.getSeconds())}` : '';
  const rest = `${twoDigits(moment.getMinutes())}${seconds}`;
  if (options?.hour12 ?? locale.hour12) {
    const shown = hours % 12 || 12;
    return `${hour === '2-digit' ? twoDigits(shown) : shown}:${rest} ${hours < 12 ? 'AM' : 'PM'}`;
  }
  return `${twoDigits(hours)}:${rest}`;
}

// Only hours with minutes, and perhaps with seconds, are modelled.
function timeFields(locale, options) {
  const isHour = (width) => width === '2-digit' || (options.hour12 ?? locale.hour12);
  return options?.hour && options.minute ? { hour: isHour, minute: anyValue, second: anyValue } : {};
}

function dateMethod(write, fieldsFor) {
  return (self, original, locales, options) => {
    const locale = localeFor(locales);
    admitOptions(options, {
      hour12: (isWanted) => !isWanted || locale.hour12,
      timeZone: (zone) => /^(UTC|GMT)$/i.test(zone),
      ...fieldsFor?.(locale, options),
    });
    const usual = original.call(self);
    return usual === 'Invalid Date' ? usual : write(locale, self, options);
  };
}

const day = dateMethod(dayIn);
const time = dateMethod(timeIn, timeFields);
const dayAndTime = dateMethod((locale, moment, options) => (
  dayIn(locale, moment) + locale.joint + timeIn(locale, moment, options)
));

function withZone(self, original) {
  return original.call(self).replace('GMT+0000', '$& (Coordinated Universal Time)');
}

function swapCase(text) {
  return text.replace(/\p{L}/gu, (letter) => {
    const lower = letter.toLowerCase();
    return letter === lower ? letter.toUpperCase() : lower;
  });
}

// Punctuation moves to the codes below that of the digit 0.
function rankPunctuation(text) {
  return text.replace(/[\t-/:-@[-`{-~]/g, (sign) => (
    String.fromCharCode(PUNCTUATION.indexOf(sign) + 1)
  ));
}

// Letters decide first, then accents, and then case, with lower before upper.
function sortKeys(value, options) {
  let text = rankPunctuation(String(value).normalize('NFD'));
  if (options?.numeric) {
    text = text.replace(DIGITS, (digits) => digits.padStart(LONGEST_NUMBER, '0'));
  }
  const keys = [text.replace(ACCENTS, '').toLowerCase(), text.toLowerCase(), swapCase(text)];
  return keys.slice(0, { base: 1, accent: 2 }[options?.sensitivity]);
}

function compare(self, original, other, locales, options) {
  // Chinese goes by pinyin.
  if (localeFor(locales) === LOCALES['zh-cn'] && /\p{Script=Han}/u.test(`${self}${other}`)) {
    host.notModelled('the order of Chinese characters');
  }
  admitOptions(options, { numeric: anyValue, sensitivity: (level) => level !== 'case' });
  const theirs = sortKeys(other, options);
  const orders = sortKeys(self, options).map((key, level) => original.call(key, theirs[level]));
  return Math.sign(orders.find((order) => order !== 0) ?? 0);
}

module.exports = { number, day, time, dayAndTime, withZone, compare };
