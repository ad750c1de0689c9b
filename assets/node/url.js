// The `url` module: the standard classes, file URLs, and the older url.parse.

const { coded, invalidType, requireType } = require('common/errors');
const { completeModule } = require('common/names');
const { URL, URLSearchParams } = require('common/url');
const { percentEncode, percentDecode } = require('common/url/percent');

const OUTLINE = /^(?:([a-z][a-z0-9+.-]*:)(?:\/\/([^/?#]*))?)?([^?#]*)(\?[^#]*)?(#.*)?$/is;
const AUTHORITY = /^(?:(.*)@)?((.*?)(?::(\d+))?)$/s;
const SLASHED = /^(https?|wss?|ftp|gopher):$/;
const UNSAFE_IN_AUTH = '"#$%&+,/;<=>?@[\\]^`{|}';
const UNSAFE_IN_FILE_URLS = '"#%<>?[\\]^`{|}~';

function fileURLToPath(url) {
  if (typeof url !== 'string' && !(url instanceof URL)) {
    throw invalidType('path', 'of type string or an instance of URL', url);
  }
  const { protocol, pathname } = new URL(url);
  if (protocol !== 'file:') {
    throw coded(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  }
  if (/%2f/i.test(pathname)) {
    const message = 'File URL path must not include encoded / characters';
    throw coded(TypeError, 'ERR_INVALID_FILE_URL_PATH', message);
  }
  return percentDecode(pathname);
}

function pathToFileURL(path) {
  const absolute = require('node/path').resolve(path);
  const ending = path.endsWith('/') && absolute !== '/' ? '/' : '';
  return new URL(`file://${percentEncode(absolute, UNSAFE_IN_FILE_URLS)}${ending}`);
}

const URL_PARTS = ['protocol', 'slashes', 'auth', 'host', 'port', 'hostname', 'hash', 'search',
  'query', 'pathname', 'path', 'href'];

function Url() {
  for (const part of URL_PARTS) {
    this[part] = null;
  }
}

function parse(text, parseQuery = false) {
  requireType(text, 'url', 'string');
  const escaped = percentEncode(text.trim(), '"\'<>^`{|}');
  const [, scheme, authority, rest, search = null, hash = null] = OUTLINE.exec(escaped);
  const slashes = authority !== undefined;
  const [, auth, hostAndPort, hostname, port = null] = slashes ? AUTHORITY.exec(authority) : [];
  const protocol = scheme?.toLowerCase() ?? null;
  const lowerHost = hostAndPort?.toLowerCase() ?? null;
  const pathname = rest || (slashes ? '/' : null);
  const path = (pathname ?? '') + (search ?? '');
  const start = (protocol ?? '') + (slashes ? `//${auth ? `${auth}@` : ''}${lowerHost}` : '');
  const query = search?.slice(1) ?? null;
  return Object.assign(new Url(), {
    protocol,
    slashes: slashes || null,
    auth: auth ? percentDecode(auth) : null,
    host: lowerHost,
    port,
    hostname: hostname?.toLowerCase() ?? null,
    hash,
    search,
    query: parseQuery ? require('node/querystring').parse(query) : query,
    pathname,
    path: path || null,
    href: start + path + (hash ?? ''),
  });
}

function format(url, options) {
  if (url instanceof URL) {
    return options ? host.notModelled('url.format with options') : url.href;
  }
  const parts = typeof url === 'string' ? parse(url) : url;
  const marked = (mark, text) => (text && !text.startsWith(mark) ? mark + text : text ?? '');
  const protocol = parts.protocol?.replace(/([^:])$/, '$1:') ?? '';
  const hostname = parts.hostname?.replace(/^[^[].*:.*|^:.*/, '[$&]');
  const place = parts.host || (hostname && hostname + marked(':', String(parts.port || '')));
  const auth = parts.auth && place ? `${percentEncode(parts.auth, UNSAFE_IN_AUTH)}@` : '';
  const hasSlashes = parts.slashes || protocol === 'file:' || (place && SLASHED.test(protocol));
  const path = parts.pathname?.replace(/[#?]/g, encodeURIComponent);
  const search = parts.search || require('node/querystring').stringify(parts.query);
  return protocol + (hasSlashes ? '//' : '') + auth + (place ?? '')
    + marked(hasSlashes ? '/' : '', path) + marked('?', search.replaceAll('#', '%23'))
    + marked('#', parts.hash);
}

module.exports = completeModule({
  URL, URLSearchParams, Url, fileURLToPath, pathToFileURL, parse, format,
}, 'url');
