// <script type="importmap">: what the specifiers of modules stand for.

/** @typedef {{ scope: string, key: string, address: unknown }} Mapping */

/** @type {Mapping[]} The first that matches counts. */
const mappings = [];

/** @param {string} specifier */
const isAddress = (specifier) => /^(\.{0,2}\/|[a-z]+:)/i.test(specifier);

/** A file's address as its path, so that two spellings of it are equal.
 * @param {string} specifier @param {string} referrer @returns {string} */
function normalized(specifier, referrer = host.mainPath) {
  const isLocal = /^\.{0,2}\/(?!\/)/.test(specifier);
  return isLocal ? require('browser/es-modules').locate(specifier, referrer) : specifier;
}

/** @param {string} text the JSON of a map, which adds to those before it */
function addImportMap(text) {
  const map = require('common/attempt').attempt(() => ({ ...JSON.parse(text) }));
  if (!map) {
    host.reportError(new SyntaxError('Failed to parse import map: invalid JSON'));
  }
  const { imports = {}, scopes = {} } = map ?? {};
  for (const [scope, entries] of [['', imports], ...Object.entries(scopes)]) {
    for (const [key, address] of Object.entries(entries)) {
      mappings.push({ scope: normalized(scope), key: normalized(key), address });
    }
  }
  mappings.sort((a, b) => b.scope.length - a.scope.length || b.key.length - a.key.length);
}

/** The address that a specifier stands for, from the page; or undefined.
 * @param {string} specifier @param {string} referrer */
function mapped(specifier, referrer) {
  /** @param {string} key @param {string} name */
  const covers = (key, name) => key === name || (key.endsWith('/') && name.startsWith(key));
  const name = normalized(specifier, referrer);
  const found = mappings.find(({ scope, key }) =>
    covers(key, name) && (!scope || covers(scope, referrer)));
  if (found && !isAddress(String(found.address))) {
    throw new TypeError(`Failed to resolve module specifier "${specifier}". It is blocked.`);
  }
  return found && found.address + name.slice(found.key.length);
}

module.exports = { addImportMap, mapped, isAddress };
