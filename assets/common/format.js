// util.format: fills in printf-style placeholders and joins the other arguments with spaces.

const PLACEHOLDER = /%[sdifjoOc%]/g;

const BUILT_IN_PROTOTYPES = new Set(
  [Object, Array, Error, Date, RegExp, Number, String, Boolean, Symbol, BigInt]
    .map((constructor) => constructor.prototype),
);

// Loaded on demand, because many programs log nothing but strings.
function inspect(value, options) {
  return require('common/inspect').inspect(value, options);
}

function definesOwnText(object) {
  const { ownerOf } = require('common/inspect/identity');
  return ['toString', Symbol.toPrimitive].some((key) => {
    const owner = ownerOf(object, key);
    return owner && !BUILT_IN_PROTOTYPES.has(owner) && typeof object[key] === 'function';
  });
}

function asString(value, options) {
  const isText = typeof value === 'string' || typeof value === 'function'
    || (Object(value) === value && definesOwnText(value));
  return isText ? String(value) : inspect(value, { ...options, depth: 0, compact: 3 });
}

function asNumber(value, convert) {
  return inspect(typeof value === 'symbol' ? NaN : convert(value));
}

function asJson(value) {
  try {
    return String(JSON.stringify(value));
  } catch (error) {
    if (error instanceof TypeError && /circular/i.test(error.message)) {
      return '[Circular]';
    }
    throw error;
  }
}

const CONVERSIONS = {
  '%s': asString,
  '%d': (value) => (typeof value === 'bigint' ? inspect(value) : asNumber(value, Number)),
  '%i': (value) => (typeof value === 'bigint' ? inspect(value) : asNumber(value, parseInt)),
  '%f': (value) => asNumber(value, parseFloat),
  '%j': asJson,
  '%o': (value, options) => inspect(value, { ...options, showHidden: true, depth: 4 }),
  '%O': inspect,
  '%c': () => '',
};

// Removes from `values` those that the template uses.
function fillTemplate(template, values, options) {
  return template.replace(PLACEHOLDER, (placeholder) => {
    if (placeholder === '%%') {
      return '%';
    }
    return values.length > 0 ? CONVERSIONS[placeholder](values.shift(), options) : placeholder;
  });
}

function formatWithOptions(options, ...values) {
  // Node 10 quotes strings unless the first value is one.
  if (host.profile.oldWording && typeof values[0] !== 'string') {
    return values.map((value) => inspect(value, options)).join(' ');
  }
  const words = [];
  if (values.length > 1 && typeof values[0] === 'string' && values[0].includes('%')) {
    words.push(fillTemplate(values.shift(), values, options));
  }
  for (const value of values) {
    words.push(typeof value === 'string' ? value : inspect(value, options));
  }
  return words.join(' ');
}

function format(...values) {
  return formatWithOptions(undefined, ...values);
}

module.exports = { format, formatWithOptions };
