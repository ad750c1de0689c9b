// Reads package.json, and follows its "exports" and "imports" to a file.

const { attempt } = require('common/attempt');
const { coded } = require('common/errors');
const { dirname, join } = require('node/path');

/**
 * @typedef {{ path: string, folder: string, name?: unknown, main?: unknown, exports?: any,
 *   imports?: any }} Manifest
 * @typedef {{ referrer: string, condition: 'import' | 'require' }} Asker
 */

/** @type {Map<string, Manifest | undefined>} By folder. */
const manifests = new Map();

/** @param {string} path */
function isInRoot(path) {
  return host.root !== undefined && `${path}/`.startsWith(join(host.root, '/'));
}

/** @param {string} message */
function invalidConfig(message) {
  return coded(Error, 'ERR_INVALID_PACKAGE_CONFIG', message);
}

/** @param {string} path @param {string} text @returns {Manifest} */
function parseManifest(path, text) {
  const fields = attempt(() => JSON.parse(text));
  if (Object(fields) !== fields || Array.isArray(fields)) {
    throw invalidConfig(`Invalid package config ${path}.`);
  }
  const { name, main, exports, imports } = fields;
  return { path, folder: dirname(path), name, main, exports: exports ?? undefined, imports };
}

/** @param {string} folder @returns {Manifest | undefined} */
function manifestIn(folder) {
  if (!manifests.has(folder)) {
    const path = join(folder, 'package.json');
    const text = host.sourceText(path);
    manifests.set(folder, text === undefined ? undefined : parseManifest(path, text));
  }
  return manifests.get(folder);
}

/** The folders round a file that may be read, from the nearest. @param {string} file */
function foldersAbove(file) {
  const folders = [];
  for (let path = file; path !== '/' && isInRoot(dirname(path)); path = dirname(path)) {
    folders.push(dirname(path));
  }
  return folders;
}

/** The package that a file belongs to. @param {string} file @returns {Manifest | undefined} */
function scopeOf(file) {
  const found = foldersAbove(file).find(
    (folder) => folder.endsWith('/node_modules') || manifestIn(folder),
  );
  return found === undefined ? undefined : manifests.get(found);
}

/** @type {Map<string, string>} By folder. */
const types = new Map();

/** @param {string} file @returns {string} 'module', 'commonjs' or '' */
function typeOf(file) {
  const type = types.get(dirname(file)) ?? host.packageType(file);
  if (!['module', 'commonjs', ''].includes(type)) {
    throw invalidConfig(type);
  }
  types.set(dirname(file), type);
  return type;
}

/** The entry of a table that a name falls under, and what its `*` stands for. The pattern with the
 * longest start wins, and then the longest.
 * @param {Record<string, unknown>} table @param {string} name */
function entryFor(table, name) {
  if (Object.hasOwn(table, name) && !name.includes('*')) {
    return { target: table[name], star: '*' };
  }
  const [best] = Object.keys(table)
    .map((key) => ({ key, parts: key.split('*') }))
    .filter(({ key, parts }) => parts.length === 2 && name.length >= key.length
      && name.startsWith(parts[0]) && name.endsWith(parts[1]))
    .sort((a, b) => b.parts[0].length - a.parts[0].length || b.key.length - a.key.length);
  return best && {
    target: table[best.key],
    star: name.slice(best.parts[0].length, name.length - best.parts[1].length),
  };
}

/** The texts that a target offers, in order. Null forbids, and ends the search.
 * @param {any} target @param {Asker} asker @returns {(string | null)[]} */
function choicesIn(target, asker) {
  if (Object(target) !== target) {
    return [target === null ? null : String(target)];
  }
  const conditions = ['node', 'node-addons', 'module-sync', asker.condition, 'default'];
  return Object.keys(target)
    .filter((key) => Array.isArray(target) || conditions.includes(key))
    .flatMap((key) => choicesIn(target[key], asker));
}

/** @param {Asker} asker */
function importedFrom(asker) {
  return asker.condition === 'import' ? ` imported from ${asker.referrer}` : '';
}

/** @param {string} target */
function staysInPackage(target) {
  return target.startsWith('./') && !/\/(\.{1,2}|node_modules)(\/|$)/.test(target);
}

/** A path; or for "imports", perhaps the name of another package. Undefined when there is none.
 * @param {Manifest} manifest @param {Record<string, unknown>} table @param {string} name
 * @param {Asker} asker @returns {string | undefined} */
function follow(manifest, table, name, asker) {
  const entry = entryFor(table, name);
  const field = name.startsWith('#') ? 'imports' : 'exports';
  const choices = (entry ? choicesIn(entry.target, asker) : [])
    .map((choice) => choice && choice.replaceAll('*', () => entry.star));
  const chosen = choices.find((choice) => choice === null || staysInPackage(choice)
    || (field === 'imports' && !/^[./]/.test(choice)));
  if (chosen === undefined && choices.length) {
    const message = `Invalid "${field}" target "${choices[0]}" defined for '${name}' in the `
      + `package config ${manifest.path}${importedFrom(asker)}`;
    throw coded(Error, 'ERR_INVALID_PACKAGE_TARGET', message);
  }
  return chosen?.startsWith('./') ? join(manifest.folder, chosen) : chosen ?? undefined;
}

/** @param {Manifest} manifest @param {string} subpath such as '.' or './x' @param {Asker} asker */
function exportedPath(manifest, subpath, asker) {
  const { exports, path } = manifest;
  const hasSubpaths = typeof exports === 'object'
    && Object.keys(exports).some((key) => key.startsWith('.'));
  const found = follow(manifest, hasSubpaths ? exports : { '.': exports }, subpath, asker);
  if (found === undefined) {
    const problem = subpath === '.'
      ? 'No "exports" main defined'
      : `Package subpath '${subpath}' is not defined by "exports"`;
    const message = `${problem} in ${path}${importedFrom(asker)}`;
    throw coded(Error, 'ERR_PACKAGE_PATH_NOT_EXPORTED', message);
  }
  return found;
}

/** @param {string} name such as '#db' @param {Asker} asker */
function importedTarget(name, asker) {
  const scope = scopeOf(asker.referrer);
  const found = scope && follow(scope, Object(scope.imports), name, asker);
  if (found === undefined) {
    const place = scope ? ` in package ${scope.path}` : '';
    const message = `Package import specifier "${name}" is not defined${place} imported from `
      + asker.referrer;
    throw coded(TypeError, 'ERR_PACKAGE_IMPORT_NOT_DEFINED', message);
  }
  return found;
}

module.exports = { manifestIn, foldersAbove, scopeOf, typeOf, exportedPath, importedTarget };
