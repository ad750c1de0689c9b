// URL and URLSearchParams.

const { addAccessor } = require('common/members');
const { completeGlobals } = require('common/names');
const { UNSAFE, parseParts, joinParts, hostOf, originOf } = require('common/url/parts');
const { percentEncode } = require('common/url/percent');
const { URLSearchParams, tie } = require('common/url/search-params');

const SHOWN = 'href origin protocol username password host hostname port pathname search '
  + 'searchParams hash';

function withPrefix(prefix, text) {
  return text === '' || text.startsWith(prefix) ? text : prefix + text;
}

// For each part, what keeps an assigned value from spilling into its neighbours.
const CLEANERS = {
  protocol: (text) => `${text.split(':')[0]}:`,
  username: (text) => percentEncode(text, UNSAFE.user),
  password: (text) => percentEncode(text, UNSAFE.user),
  hostname: (text) => text.split(/[/?#]/)[0],
  port: (text) => text.match(/^\d+/)?.[0] ?? text,
  pathname: (text) => withPrefix('/', percentEncode(text, UNSAFE.pathname)),
  search: (text) => withPrefix('?', percentEncode(text, UNSAFE.search)),
  hash: (text) => withPrefix('#', text),
};

function partsOf(input, base) {
  const baseParts = base === undefined ? undefined : parseParts(String(base));
  return baseParts === null ? null : parseParts(String(input), baseParts);
}

function invalidUrl(input) {
  if (host.profile.inBrowser) {
    return new TypeError('Failed to construct \'URL\': Invalid URL');
  }
  return Object.assign(new TypeError('Invalid URL'), { code: 'ERR_INVALID_URL', input });
}

class URL {
  #parts;
  #params = new URLSearchParams();

  static {
    for (const [name, clean] of Object.entries(CLEANERS)) {
      addAccessor(this.prototype, name, {
        // A bare ? or # stays in href, but reads as empty.
        get: (url) => (url.#parts[name] ?? '').replace(/^[?#]$/, ''),
        set: (url, value) => url.#change({ [name]: clean(String(value)) }),
      });
    }
  }

  static canParse(input, base) {
    return partsOf(input, base) !== null;
  }

  static parse(input, base) {
    return URL.canParse(input, base) ? new URL(input, base) : null;
  }

  static createObjectURL(blob) {
    return require('common/object-urls').create(blob);
  }

  static revokeObjectURL(address) {
    require('common/object-urls').revoke(String(address));
  }

  constructor(input, base) {
    this.#load(input, base);
  }

  #load(input, base) {
    const parts = partsOf(input, base);
    if (!parts) {
      throw invalidUrl(String(input));
    }
    this.#parts = parts;
    tie(this.#params, parts.search, (query) => {
      parts.search = query && `?${query}`;
    });
  }

  // A change that would make the URL invalid is ignored, as the standard says.
  #change(changes) {
    const href = joinParts({ ...this.#parts, ...changes });
    if (URL.canParse(href)) {
      this.#load(href);
    }
  }

  get href() {
    return joinParts(this.#parts);
  }

  set href(value) {
    this.#load(value);
  }

  get host() {
    return hostOf(this.#parts);
  }

  set host(value) {
    const text = CLEANERS.hostname(String(value));
    const [, hostname, port = this.port] = /^(.*?)(?::(\d+))?$/s.exec(text);
    this.#change({ hostname, port });
  }

  get origin() {
    return originOf(this.#parts);
  }

  get searchParams() {
    return this.#params;
  }

  toString() {
    return this.href;
  }

  toJSON() {
    return this.href;
  }

  get [Symbol.toStringTag]() {
    return 'URL';
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    const fields = Object.fromEntries(SHOWN.split(' ').map((name) => [name, this[name]]));
    return `URL ${inspect(fields, options)}`;
  }
}

module.exports = completeGlobals({ URL, URLSearchParams });
