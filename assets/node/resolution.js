// Finds the file that a specifier means, by the rules of `require` or those of `import`.

const { coded, refusedRead } = require('common/errors');
const { dirname, join, resolve } = require('node/path');
const packages = require('node/packages');
const changed = require('node/fs/changed');

/** @typedef {{ referrer: string, condition: 'import' | 'require' }} Asker */

const ENDINGS = ['.js', '.json', '.node'];

/** @param {string} specifier */
function isPath(specifier) {
  return /^(\.{1,2}(\/|$)|\/)/.test(specifier);
}

/** Links are followed, and a folder ends in a slash.
 * @param {string} path @returns {string | undefined} */
function realPath(path) {
  if (changed.has(path)) {
    host.notModelled('loading a file that the program has changed');
  }
  const found = host.realPath(path);
  if (found === 'EACCES') {
    throw refusedRead(path);
  }
  return found.startsWith('/') ? found : undefined;
}

/** @param {string[]} paths @returns {string | undefined} */
function firstFile(paths) {
  for (const path of paths) {
    const real = realPath(path);
    if (real && !real.endsWith('/')) {
      return real;
    }
  }
  return undefined;
}

/** @param {string} path */
function withEndings(path) {
  return ENDINGS.map((ending) => path + ending);
}

/** @param {string} folder @returns {string | undefined} */
function mainFileOf(folder) {
  const main = packages.manifestIn(folder)?.main;
  const named = main && typeof main === 'string' ? resolve(folder, main) : undefined;
  const guesses = named && named !== folder
    ? [named, ...withEndings(named), ...withEndings(join(named, 'index'))]
    : [];
  return firstFile([...guesses, ...withEndings(join(folder, 'index'))]);
}

/** `require` tries endings, and then takes the path for a folder.
 * @param {string} base @param {string} specifier @returns {string | undefined} */
function guessFile(base, specifier) {
  const path = resolve(base, specifier);
  const namesFolder = /(^|\/)\.{0,2}$/.test(specifier) || path === host.root;
  const file = namesFolder ? undefined : firstFile([path, ...withEndings(path)]);
  return file ?? (realPath(path) ? mainFileOf(path) : undefined);
}

/** `import` guesses nothing. @param {string} path @param {Asker} asker @returns {string} */
function exactFile(path, { referrer, condition }) {
  const real = realPath(path);
  if (real && !real.endsWith('/')) {
    return real;
  }
  if (condition === 'require') {
    throw Object.assign(new Error(`Cannot find module '${path}'`), { code: 'MODULE_NOT_FOUND' });
  }
  if (real) {
    const message = `Directory import '${path}' is not supported resolving ES modules`;
    throw coded(Error, 'ERR_UNSUPPORTED_DIR_IMPORT', `${message} imported from ${referrer}`);
  }
  const message = `Cannot find module '${path}' imported from ${referrer}`;
  throw coded(Error, 'ERR_MODULE_NOT_FOUND', message);
}

/** @param {string} specifier such as 'rxjs/operators' */
function splitName(specifier) {
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  return { name, subpath: `.${specifier.slice(name.length)}` };
}

/** Node 10 knows nothing of "exports".
 * @param {{ exports?: unknown } | undefined} manifest */
function hasExports(manifest) {
  return manifest?.exports !== undefined && !host.profile.lacksEsModules;
}

/** @param {string} store a node_modules folder @param {string} specifier @param {Asker} asker
 * @returns {string | undefined} */
function findInStore(store, specifier, asker) {
  const { name, subpath } = splitName(specifier);
  const folder = join(store, name);
  const isInstalled = realPath(folder)?.endsWith('/');
  const manifest = isInstalled ? packages.manifestIn(folder) : undefined;
  if (hasExports(manifest)) {
    return exactFile(packages.exportedPath(manifest, subpath, asker), asker);
  }
  if (asker.condition === 'require') {
    return guessFile(store, specifier);
  }
  if (!isInstalled) {
    return undefined;
  }
  return subpath === '.' ? mainFileOf(folder) : exactFile(join(folder, subpath), asker);
}

/** @param {string} specifier @param {Asker} asker @returns {string | undefined} */
function findInPackages(specifier, asker) {
  const { name, subpath } = splitName(specifier);
  const own = packages.scopeOf(asker.referrer);
  if (hasExports(own) && own.name === name) {
    return exactFile(packages.exportedPath(own, subpath, asker), asker);
  }
  for (const folder of packages.foldersAbove(asker.referrer)) {
    const store = join(folder, 'node_modules');
    const found = realPath(store) && findInStore(store, specifier, asker);
    if (found) {
      return found;
    }
  }
  const outside = host.packageOutside(name);
  if (outside) {
    throw refusedRead(outside);
  }
  return undefined;
}

/** A real path, or a built-in module as 'node:fs'. Undefined when there is neither.
 * @param {string} specifier @param {Asker} asker @returns {string | undefined} */
function find(specifier, asker) {
  const base = dirname(asker.referrer);
  if (isPath(specifier)) {
    return asker.condition === 'require'
      ? guessFile(base, specifier)
      : exactFile(resolve(base, specifier), asker);
  }
  const builtIn = require('node/built-ins').builtInName(specifier);
  if (builtIn !== undefined) {
    return `node:${builtIn}`;
  }
  const readsImports = asker.condition === 'import' || packages.scopeOf(asker.referrer)?.imports;
  if (specifier.startsWith('#') && readsImports) {
    const target = packages.importedTarget(specifier, asker);
    return isPath(target) ? exactFile(target, asker) : find(target, asker);
  }
  return findInPackages(specifier, asker);
}

module.exports = { find, isPath, splitName };
