// Tells the engine what the specifiers of ES modules mean, and does import().

const { evaluateModule } = require('common/modules');
const { loadFile, isEsModule, isPath, folderOf } = require('node/loader');

// Node 24 loads a module for import() without I/O, in a fixed number of microtasks: so many until
// it looks the module up, so many to load one that is new, and so many until the promise settles.
const JOBS_TO_LOOK_UP = 2;
const JOBS_TO_LOAD = 3;
const JOBS_AFTER_BODY = 4;

const known = new Set([host.mainPath]);

function pathOf(location) {
  return location.startsWith('file://') ? decodeURIComponent(location.slice(7)) : location;
}

function urlOf(path) {
  return `file://${encodeURI(path)}`;
}

function locate(specifier, referrer) {
  const path = pathOf(specifier);
  if (isPath(path)) {
    return require('node/path').resolve(folderOf(referrer), path);
  }
  const name = require('node/built-ins').builtInName(specifier);
  return name === undefined ? host.notModelled(`the npm package ${specifier}`) : `node:${name}`;
}

function resolve(specifier, referrer) {
  const name = locate(specifier, referrer);
  if (name.startsWith('/') && host.sourceText(name) === undefined) {
    const message = `Cannot find module '${name}' imported from ${referrer}`;
    throw require('common/errors').coded(Error, 'ERR_MODULE_NOT_FOUND', message);
  }
  known.add(name);
  return name;
}

function loadAsCommonJs(name) {
  return name.startsWith('/')
    ? loadFile(name)
    : require('node/built-ins').loadBuiltIn(name.slice(5));
}

// A module's exports must be known before it runs, so Node too reads them from the text.
function scanExports(text) {
  const assigned = [...text.matchAll(/\bexports\.([\w$]+)\s*=[^=]/g)].map((match) => match[1]);
  const literal = /\bmodule\.exports\s*=\s*\{([^}]*)/.exec(text)?.[1] ?? '';
  const listed = literal.split(',').map((member) => /^\s*(?:async\s+)?([\w$]+)/.exec(member)?.[1]);
  return [...assigned, ...listed.filter(Boolean)];
}

function exportedNames(name) {
  if (name.startsWith('/')) {
    return /\.json$/i.test(name) ? [] : scanExports(host.sourceText(name));
  }
  const { owner } = require('common/names').kindOf('modules', name.slice('node:'.length)) ?? {};
  const recorded = host.recorded(owner ?? '')?.split(' ').map((entry) => entry.split(':')[0]) ?? [];
  return [...Object.getOwnPropertyNames(loadAsCommonJs(name)), ...recorded];
}

function shimFor(name) {
  if (name.startsWith('/') && isEsModule(name)) {
    return undefined;
  }
  const names = [...new Set(exportedNames(name))].filter(
    (each) => /^[A-Za-z_$][\w$]*$/.test(each) && each !== 'default',
  );
  const lines = names.map((each, i) => (
    `const v${i} = import.meta.pick(all, '${each}'); export { v${i} as ${each} };`
  ));
  return ['const all = import.meta.load(); export default all;', ...lines].join('\n');
}

function fillMeta(meta, name) {
  Object.defineProperty(meta, 'load', { value: () => loadAsCommonJs(name) });
  const pick = (all, key) => require('common/names').exportOf(all, key);
  Object.defineProperty(meta, 'pick', { value: pick });
  meta.dirname = folderOf(name);
  meta.filename = name;
  meta.main = name === host.mainPath;
  meta.resolve = (specifier) => urlOf(locate(specifier, name));
  meta.url = urlOf(name);
}

function afterJobs(count, label, action) {
  host.microtask(count > 1 ? () => afterJobs(count - 1, label, action) : action, label);
}

// A specifier that names nothing fails only when it is loaded.
function isKnown(specifier, referrer) {
  try {
    return known.has(locate(specifier, referrer));
  } catch {
    return false;
  }
}

function importFrom(referrer, request) {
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
      const result = evaluateModule(resolve(specifier, referrer));
      const settle = () => resolveImport(result.namespace);
      host.react(result.evaluation, () => attemptAfter(JOBS_AFTER_BODY, settle), reject);
    }
    attemptAfter(JOBS_TO_LOOK_UP, () => {
      if (isKnown(specifier, referrer)) {
        evaluate();
      } else {
        attemptAfter(JOBS_TO_LOAD, evaluate);
      }
    });
  });
}

function importer(referrer) {
  return { import: (specifier) => importFrom(referrer, specifier) };
}

module.exports = { resolve, shimFor, fillMeta, importer, pathOf };
