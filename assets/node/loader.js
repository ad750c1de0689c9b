// CommonJS: runs the main script, and gives it `require`.

const builtIns = {
  events: () => require('node/events'),
  process: () => require('node/process').process,
  util: () => ({ ...require('common/format'), ...require('common/inspect') }),
};

function requireBuiltIn(specifier) {
  const load = builtIns[specifier.replace(/^node:/, '')];
  return load ? load() : host.notModelled(`require('${specifier}')`);
}

function runMain(wrapper) {
  const filename = host.mainPath;
  const main = { id: '.', filename, exports: {} };
  const folder = filename.slice(0, filename.lastIndexOf('/'));
  wrapper.call(main.exports, main.exports, requireBuiltIn, main, filename, folder);
}

module.exports = { runMain };
