// `querystring`, the older way to read and write a query.

const { completeModule } = require('common/names');
const { percentDecode } = require('common/url/percent');

const MOST_KEYS = 1000;

/** @param {string} text @param {string} [separator] @param {string} [equals]
 * @param {{ maxKeys?: number, decodeURIComponent?: (text: string) => string }} [options] */
function parse(text, separator, equals, options) {
  const { maxKeys = MOST_KEYS, decodeURIComponent: own } = options ?? {};
  const decode = (/** @type {string} */ part) => (
    own ? own(part.replaceAll('+', '%20')) : percentDecode(part.replaceAll('+', ' '))
  );
  const query = Object.create(null);
  const fields = typeof text === 'string' ? text.split(separator || '&', maxKeys || undefined) : [];
  for (const field of fields.filter(Boolean)) {
    const [key, ...rest] = field.split(equals || '=');
    const name = decode(key);
    const value = decode(rest.join(equals || '='));
    query[name] = name in query ? [query[name], value].flat() : value;
  }
  return query;
}

/** @param {unknown} value */
function textOf(value) {
  const isPlain = ['string', 'bigint', 'boolean'].includes(typeof value) || Number.isFinite(value);
  return isPlain ? String(value) : '';
}

/** @param {unknown} query @param {string} [separator] @param {string} [equals]
 * @param {{ encodeURIComponent?: (text: string) => string }} [options] */
function stringify(query, separator, equals, options) {
  const encode = options?.encodeURIComponent ?? encodeURIComponent;
  const entries = Object.entries(typeof query === 'object' ? query ?? {} : {});
  const fields = entries.flatMap(([name, values]) => (
    [values].flat().map((value) => encode(name) + (equals || '=') + encode(textOf(value)))
  ));
  return fields.join(separator || '&');
}

module.exports = completeModule({
  parse,
  decode: parse,
  stringify,
  encode: stringify,
  escape: encodeURIComponent,
  unescape: percentDecode,
}, 'querystring');
