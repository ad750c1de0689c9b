// CommonJS: runs the main script, and gives it `require`.

const ENDINGS = ['', '.js', '.json', '/index.js', '/index.json'];
const cache = Object.create(null);
let mainModule;

function folderOf(filename) {
  return filename.slice(0, filename.lastIndexOf('/')) || '/';
}

function isPath(specifier) {
  return /^(\.{1,2}(\/|$)|\/)/.test(specifier);
}

function findFile(specifier, referrer) {
  const base = require('node/path').resolve(folderOf(referrer), specifier);
  const found = ENDINGS.map((ending) => base + ending).find(
    (path) => host.sourceText(path) !== undefined,
  );
  if (found === undefined) {
    const error = new Error(`Cannot find module '${specifier}'`);
    error.code = 'MODULE_NOT_FOUND';
    throw error;
  }
  return found;
}

function resolve(specifier, referrer) {
  if (typeof specifier !== 'string') {
    throw require('common/errors').invalidType('id', 'of type string', specifier);
  }
  if (isPath(specifier)) {
    return findFile(specifier, referrer);
  }
  const isBuiltIn = require('node/built-ins').builtInName(specifier) !== undefined;
  return isBuiltIn ? specifier : host.notModelled(`the npm package ${specifier}`);
}

// `parent` is the record of the module that requires, if it is CommonJS.
function requireFrom(referrer, parent) {
  function userRequire(specifier) {
    const resolved = resolve(specifier, referrer);
    if (resolved.startsWith('/')) {
      return loadFile(resolved, parent);
    }
    const { builtInName, loadBuiltIn } = require('node/built-ins');
    return loadBuiltIn(builtInName(resolved));
  }
  Object.defineProperty(userRequire, 'name', { value: 'require' });
  userRequire.resolve = (specifier) => resolve(specifier, referrer);
  host.deferNames(userRequire, 'require');
  host.deferNames(userRequire.resolve, 'require.resolve');
  return Object.assign(userRequire, { cache, main: mainModule });
}

function newModule(id, filename, parent) {
  const path = folderOf(filename);
  const record = { id, path, exports: {}, filename, loaded: false, children: [] };
  Object.defineProperty(record, 'parent', { value: parent, writable: true });
  host.deferNames(record, 'node:module.prototype');
  parent?.children.push(record);
  cache[filename] = record;
  return record;
}

function evaluate(record, wrapper) {
  const { exports, filename } = record;
  wrapper.call(exports, exports, requireFrom(filename, record), record, filename, record.path);
  record.loaded = true;
}

function requireEsModule(filename) {
  const { namespace, evaluation } = require('common/modules').evaluateModule(filename);
  if (host.promiseState(evaluation).state === 'pending') {
    const message = 'require() cannot be used on an ESM graph with top-level await.';
    throw require('common/errors').coded(Error, 'ERR_REQUIRE_ASYNC_MODULE', message);
  }
  return namespace;
}

// Node decides by the ending, and for a .js file by whether it has the syntax of a module.
function isEsModule(filename) {
  if (/\.(mjs|cjs|json)$/i.test(filename)) {
    return /\.mjs$/i.test(filename);
  }
  return host.needsModuleSyntax(filename);
}

function loadFile(filename, parent) {
  if (cache[filename]) {
    return cache[filename].exports;
  }
  if (isEsModule(filename)) {
    return requireEsModule(filename);
  }
  const record = newModule(filename, filename, parent);
  try {
    if (/\.json$/i.test(filename)) {
      record.exports = JSON.parse(host.sourceText(filename));
    } else {
      evaluate(record, host.compileCommonJs(filename));
    }
  } catch (error) {
    delete cache[filename];
    throw error;
  }
  return record.exports;
}

function runMain(wrapper) {
  mainModule = newModule('.', host.mainPath, null);
  evaluate(mainModule, wrapper);
}

function Module() {
  host.notModelled('Module');
}

const moduleApi = Object.assign(Module, {
  createRequire: (location) => requireFrom(require('node/es-modules').pathOf(String(location))),
});

module.exports = {
  runMain, loadFile, isEsModule, isPath, folderOf, moduleApi, main: () => mainModule,
};
