// Splits a URL into normalised parts, and joins them again. Hosts are only put in lower case.
// One that would need Punycode stops the run, and numeric addresses are not rewritten.

const { percentEncode } = require('common/url/percent');

const DEFAULT_PORTS = new Map([
  ['http:', '80'], ['https:', '443'], ['ws:', '80'], ['wss:', '443'], ['ftp:', '21'],
  ['file:', ''],
]);
const UNSAFE = {
  hash: '"<>`', search: '"#<>\'', pathname: '"#<>?^`{}', user: '"#<>?^`{}/:;=@[\\]|',
};
const OUTLINE = /^([a-z][a-z0-9+.-]*:)?([^?#]*)(\?[^#]*)?(#.*)?$/is;
const AUTHORITY = /^(?:([^:]*)(?::(.*))?@)?(\[[0-9a-f:.]+\]|[^ #%/:<>?@[\\\]^|]*)(?::(\d*))?$/i;
const NO_AUTHORITY = { username: '', password: '', hostname: null, port: '' };

function normalPath(path) {
  const segments = [];
  const given = path.split('/').slice(1);
  given.forEach((segment, index) => {
    const dots = segment.replace(/%2e/gi, '.');
    if (dots === '..') {
      segments.pop();
    }
    if (dots !== '.' && dots !== '..') {
      segments.push(segment);
    } else if (index === given.length - 1) {
      segments.push('');
    }
  });
  return segments.map((segment) => `/${percentEncode(segment, UNSAFE.pathname)}`).join('');
}

function parseAuthority(text, protocol) {
  const [matched, username = '', password = '', hostname, port] = AUTHORITY.exec(text) ?? [];
  if (matched === undefined || port > 65535 || (!hostname && DEFAULT_PORTS.get(protocol))) {
    return null;
  }
  if (DEFAULT_PORTS.has(protocol) && /[^ -~]/.test(hostname)) {
    host.notModelled('a host name that is not ASCII');
  }
  const number = port ? String(Number(port)) : '';
  return {
    username: percentEncode(username, UNSAFE.user),
    password: percentEncode(password, UNSAFE.user),
    hostname: DEFAULT_PORTS.has(protocol) ? hostname.toLowerCase() : hostname,
    port: number === DEFAULT_PORTS.get(protocol) ? '' : number,
  };
}

function absoluteLocation(text, protocol) {
  const needsHost = Boolean(DEFAULT_PORTS.get(protocol));
  const match = (needsHost ? /^\/*([^/]*)(.*)$/s : /^\/\/([^/]*)(.*)$/s).exec(text);
  if (match) {
    const authority = parseAuthority(match[1], protocol);
    const emptyPath = DEFAULT_PORTS.has(protocol) ? '/' : '';
    return authority && { ...authority, pathname: normalPath(match[2]) || emptyPath };
  }
  if (protocol === 'file:') {
    return { ...NO_AUTHORITY, hostname: '', pathname: normalPath(text.replace(/^\/?/, '/')) };
  }
  return { ...NO_AUTHORITY, pathname: text.startsWith('/') ? normalPath(text) : text };
}

function relativeLocation(text, base) {
  if (text === '') {
    return base;
  }
  if (base.hostname === null && !base.pathname.startsWith('/')) {
    return null;
  }
  const folder = text.startsWith('/') ? '' : base.pathname.replace(/\/?[^/]*$/, '/');
  return { ...base, pathname: normalPath(folder + text) };
}

// Gives null for an invalid URL. `base` is an earlier result, if any.
function parseParts(input, base) {
  const [, scheme, rest, query, hash = ''] = OUTLINE.exec(input.trim().replace(/[\t\n\r]/g, ''));
  const protocol = scheme?.toLowerCase() ?? base?.protocol;
  if (!protocol) {
    return null;
  }
  const text = DEFAULT_PORTS.has(protocol) ? rest.replaceAll('\\', '/') : rest;
  const location = scheme || text.startsWith('//')
    ? absoluteLocation(text, protocol)
    : relativeLocation(text, base);
  const inherited = !scheme && text === '' ? base.search : '';
  const search = percentEncode(query ?? inherited, UNSAFE.search);
  return location && { ...location, protocol, search, hash: percentEncode(hash, UNSAFE.hash) };
}

function hostOf({ hostname, port }) {
  return (hostname ?? '') + (port && `:${port}`);
}

function joinParts(parts) {
  const user = parts.username + (parts.password && `:${parts.password}`);
  const authority = parts.hostname === null ? '' : `//${user && `${user}@`}${hostOf(parts)}`;
  return parts.protocol + authority + parts.pathname + parts.search + parts.hash;
}

function originOf(parts) {
  if (parts.protocol === 'blob:' && /^https?:/.test(parts.pathname)) {
    return originOf(parseParts(parts.pathname) ?? {});
  }
  return DEFAULT_PORTS.get(parts.protocol) ? `${parts.protocol}//${hostOf(parts)}` : 'null';
}

module.exports = { UNSAFE, parseParts, joinParts, hostOf, originOf };
