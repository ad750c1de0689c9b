// Tells the engine what the specifiers of ES modules mean, and does import().

const { evaluateModule } = require('common/modules');
const { loadFile, isEsModule, isLoading, folderOf } = require('node/loader');

// Node 24 loads a module for import() without I/O, in a fixed number of microtasks: so many until
// it looks the module up, so many to load one that is new, and so many until the promise settles.
const JOBS_TO_LOOK_UP = 2;
const JOBS_TO_LOAD = 3;
const JOBS_AFTER_BODY = 4;

const LONGEST_QUOTED = 60;
const MARKED = 'marked:';

// From each module that has been looked up, to those that it imports.
const known = new Map([[host.scriptPath, []]]);
// The files whose type an import() has checked already.
const checked = new Set();
let isInRequire = false;

function pathOf(location) {
  return location.startsWith('file://') ? decodeURIComponent(location.slice(7)) : location;
}

function urlOf(path) {
  return `file://${encodeURI(path).replace(/[?#]/g, encodeURIComponent)}`;
}

function locate(specifier, referrer) {
  const builtIn = require('node/built-ins').builtInName(specifier);
  if (builtIn !== undefined) {
    return `node:${builtIn}`;
  }
  const path = pathOf(/^\.{0,2}\//.test(specifier) ? `file://${specifier}` : specifier);
  if (/^(?!file:)[a-z]+:|.[?#]/i.test(specifier)) {
    host.notModelled(`importing ${specifier.slice(0, LONGEST_QUOTED)}`);
  }
  const { find, splitName } = require('node/resolution');
  const found = find(path, { referrer, condition: 'import' });
  if (found === undefined) {
    const message = `Cannot find package '${splitName(path).name}' imported from ${referrer}`;
    throw require('common/errors').coded(Error, 'ERR_MODULE_NOT_FOUND', message);
  }
  return found;
}

// `require` cannot wait for a module that is still running, be it one that another imports.
function refuseCycle(name) {
  const running = host.runningModules();
  const reached = new Set([name]);
  for (const each of reached) {
    if (running.includes(each) || isLoading(each)) {
      const message = `Cannot require() an ES module that is in a cycle with ${each}.`;
      throw require('common/errors').coded(Error, 'ERR_REQUIRE_CYCLE_MODULE', message);
    }
    known.get(each)?.forEach((imported) => reached.add(imported));
  }
}

function lookUp(specifier, referrer) {
  const name = locate(specifier, referrer);
  if (name.startsWith('node:')) {
    require('node/built-ins').admitBuiltIn(name.slice('node:'.length));
  }
  known.set(name, known.get(name) ?? []);
  return name;
}

function resolve(specifier, referrer) {
  const name = lookUp(specifier, referrer);
  if (isInRequire) {
    refuseCycle(name);
  }
  known.set(referrer, [...known.get(referrer) ?? [], name]);
  return name;
}

function evaluateNow(name) {
  refuseCycle(name);
  const wasInRequire = isInRequire;
  isInRequire = true;
  try {
    return evaluateModule(name);
  } finally {
    isInRequire = wasInRequire;
  }
}

// What `require` gives has `__esModule`, by which compiled code knows to take its `default`.
function markedAsModule(name) {
  return evaluateModule(MARKED + name).namespace;
}

function requireJsonType(name, attributes) {
  if (/\.json$/i.test(name) && attributes?.type !== 'json') {
    const message = `Module "${urlOf(name)}" needs an import attribute of "type: json"`;
    throw require('common/errors').coded(TypeError, 'ERR_IMPORT_ATTRIBUTE_MISSING', message);
  }
}

function loadAsCommonJs(name) {
  return name.startsWith('/')
    ? loadFile(name)
    : require('node/built-ins').loadBuiltIn(name.slice(5));
}

function exportedNames(name) {
  if (name.startsWith('/')) {
    return /\.json$/i.test(name) ? [] : require('node/commonjs-exports').exportedNames(name);
  }
  const { owner } = require('common/names').kindOf('modules', name.slice('node:'.length)) ?? {};
  const recorded = host.recorded(owner ?? '')?.split(' ').map((entry) => entry.split(':')[0]) ?? [];
  return [...Object.getOwnPropertyNames(loadAsCommonJs(name)), ...recorded];
}

function shimFor(name, attributes) {
  if (name.startsWith(MARKED)) {
    const from = JSON.stringify(urlOf(name.slice(MARKED.length)));
    return `export * from ${from}; export { default } from ${from};`
      + 'export const __esModule = true;';
  }
  if (name.startsWith('/') && isEsModule(name)) {
    return undefined;
  }
  if (!checked.has(name)) {
    requireJsonType(name, attributes);
  }
  const lines = [...new Set(exportedNames(name))]
    .filter((each) => each !== 'default')
    .map((each) => JSON.stringify(each))
    .map((each, i) => `const v${i} = import.meta.pick(all, ${each}); export { v${i} as ${each} };`);
  const whole = /^\/.*(?<!\.json)$/i.test(name) ? 'export { all as "module.exports" };' : '';
  return ['const all = import.meta.load(); export default all;', whole, ...lines].join('\n');
}

// A path has an address whether or not there is a file.
function addressOf(specifier, referrer) {
  const name = require('node/resolution').isPath(specifier)
    ? require('node/path').resolve(folderOf(referrer), specifier)
    : locate(specifier, referrer);
  return name.startsWith('/') ? urlOf(name) : name;
}

function fillMeta(meta, name) {
  Object.defineProperty(meta, 'load', { value: () => loadAsCommonJs(name) });
  const pick = (all, key) => require('common/names').exportOf(all, key);
  Object.defineProperty(meta, 'pick', { value: pick });
  meta.dirname = folderOf(name);
  meta.filename = name;
  meta.main = name === host.scriptPath;
  meta.resolve = (specifier) => addressOf(specifier, name);
  meta.url = urlOf(name);
}

function afterJobs(count, label, action) {
  host.microtask(count > 1 ? () => afterJobs(count - 1, label, action) : action, label);
}

function importFrom(referrer, request, options) {
  const label = host.label('microtask', 'import()', 'load');
  return new Promise((resolveImport, reject) => {
    if (host.profile.lacksEsModules) {
      throw new Error('Not supported');
    }
    const specifier = String(request);
    function attemptAfter(jobs, step) {
      afterJobs(jobs, label, () => {
        try {
          step();
        } catch (error) {
          reject(error);
        }
      });
    }
    function evaluate() {
      const name = lookUp(specifier, referrer);
      requireJsonType(name, options?.with);
      checked.add(name);
      const result = evaluateModule(name);
      const settle = () => resolveImport(result.namespace);
      host.react(result.evaluation, () => attemptAfter(JOBS_AFTER_BODY, settle), reject);
    }
    attemptAfter(JOBS_TO_LOOK_UP, () => {
      // A specifier that names nothing fails only when it is loaded.
      if (known.has(require('common/attempt').attempt(() => locate(specifier, referrer)))) {
        evaluate();
      } else {
        attemptAfter(JOBS_TO_LOAD, evaluate);
      }
    });
  });
}

function importer(referrer) {
  return { import: (specifier, options) => importFrom(referrer, specifier, options) };
}

module.exports = { resolve, shimFor, fillMeta, importer, pathOf, evaluateNow, markedAsModule };
