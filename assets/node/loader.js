// CommonJS: runs the main script, and gives it `require`.

const cache = Object.create(null);
let mainModule;

function folderOf(filename) {
  return filename.slice(0, filename.lastIndexOf('/')) || '/';
}

function notFound(specifier, referrer, parent) {
  const requireStack = [referrer];
  for (let above = parent?.parent; above; above = above.parent) {
    requireStack.push(above.filename);
  }
  const stack = host.profile.oldWording ? '' : `\nRequire stack:\n- ${requireStack.join('\n- ')}`;
  const error = new Error(`Cannot find module '${specifier}'${stack}`);
  return Object.assign(error, { code: 'MODULE_NOT_FOUND', requireStack });
}

// A built-in module needs none of the rules for files, which take time to load.
function resolve(specifier, referrer, parent) {
  if (typeof specifier !== 'string') {
    throw require('common/errors').invalidType('id', 'of type string', specifier);
  }
  if (require('node/built-ins').builtInName(specifier) !== undefined) {
    return specifier;
  }
  const found = require('node/resolution').find(specifier, { referrer, condition: 'require' });
  if (found === undefined) {
    throw notFound(specifier, referrer, parent);
  }
  return found;
}

// `parent` is the record of the module that requires, if it is CommonJS.
function requireFrom(referrer, parent) {
  function userRequire(specifier) {
    const resolved = resolve(specifier, referrer, parent);
    if (resolved.startsWith('/')) {
      return loadFile(resolved, parent);
    }
    const { builtInName, admitBuiltIn, loadBuiltIn } = require('node/built-ins');
    admitBuiltIn(builtInName(resolved));
    return loadBuiltIn(builtInName(resolved));
  }
  Object.defineProperty(userRequire, 'name', { value: 'require' });
  userRequire.resolve = (specifier) => resolve(specifier, referrer, parent);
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
  const ownRequire = requireFrom(filename, record);
  Object.defineProperty(record, 'require', { value: ownRequire, writable: true });
  wrapper.call(exports, exports, ownRequire, record, filename, record.path);
  record.loaded = true;
}

function requireEsModule(filename) {
  const { namespace, evaluation } = require('node/es-modules').evaluateNow(filename);
  if (host.promiseState(evaluation).state === 'pending') {
    const message = 'require() cannot be used on an ESM graph with top-level await.';
    throw require('common/errors').coded(Error, 'ERR_REQUIRE_ASYNC_MODULE', message);
  }
  if ('module.exports' in namespace) {
    return namespace['module.exports'];
  }
  const needsMark = 'default' in namespace && !('__esModule' in namespace);
  return needsMark ? require('node/es-modules').markedAsModule(filename) : namespace;
}

function refuseUnloadable(filename) {
  if (filename.endsWith('.node')) {
    host.notModelled('a native add-on');
  }
  if (/\/node_modules\/.*\.[cm]?ts$/.test(filename)) {
    const message = 'Stripping types is currently unsupported for files under node_modules, for';
    const code = 'ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING';
    throw require('common/errors').coded(Error, code, `${message} "${filename}"`);
  }
}

// Node decides by the ending, then by package.json, and then by whether it has a module's syntax.
function isEsModule(filename) {
  refuseUnloadable(filename);
  if (/\.([cm][jt]s|json)$/i.test(filename) || host.profile.lacksEsModules) {
    return /\.m[jt]s$/i.test(filename);
  }
  const type = require('node/packages').typeOf(filename);
  return type ? type === 'module' : host.needsModuleSyntax(filename);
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
      record.loaded = true;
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
  mainModule = newModule('.', host.scriptPath, null);
  evaluate(mainModule, wrapper);
}

function Module() {
  host.notModelled('Module');
}

const moduleApi = Object.assign(Module, {
  createRequire: (location) => requireFrom(require('node/es-modules').pathOf(String(location))),
});

function isLoading(filename) {
  return cache[filename]?.loaded === false;
}

module.exports = {
  runMain, loadFile, isEsModule, isLoading, folderOf, moduleApi, main: () => mainModule,
};
