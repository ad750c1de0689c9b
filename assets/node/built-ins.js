// Node's built-in modules, by the names that programs use.

const { completeModule, kindOf } = require('common/names');

const modelled = {
  __proto__: null,
  assert: () => require('node/assert'),
  'assert/strict': () => require('node/assert').strict,
  async_hooks: () => require('node/async-hooks'),
  buffer: () => require('node/buffer'),
  console: () => host.console,
  crypto: () => require('node/crypto'),
  dns: () => require('node/dns'),
  'dns/promises': () => require('node/dns').promises,
  events: () => completeModule(require('node/events'), 'events'),
  fs: () => require('node/fs'),
  'fs/promises': () => require('node/fs').promises,
  http: () => require('node/http'),
  https: () => require('node/https'),
  module: () => completeModule(require('node/loader').moduleApi, 'module'),
  net: () => require('node/net'),
  path: () => require('node/path'),
  'path/posix': () => require('node/path'),
  perf_hooks: () => require('node/perf-hooks'),
  process() {
    // An import needs all the names at once.
    const { process } = require('node/process');
    require('common/names').completeMembers(process, 'process');
    return process;
  },
  querystring: () => require('node/querystring'),
  readline: () => require('node/readline'),
  stream: () => require('node/stream'),
  'stream/consumers': () => require('node/stream/consumers'),
  'stream/promises': () => require('node/stream').promises,
  string_decoder: () => require('node/string-decoder'),
  timers: () => require('node/timers'),
  'timers/promises': () => require('node/timers').promises,
  url: () => require('node/url'),
  util: () => require('node/util'),
  'util/types': () => require('node/util').types,
  worker_threads: () => require('node/worker-threads'),
  zlib: () => require('node/zlib'),
  ...(!host.profile.oldStreams && {
    diagnostics_channel: () => require('node/diagnostics-channel'),
    'readline/promises': () => require('node/readline').promises,
    'stream/web': () => require('node/stream/web'),
  }),
};

// The module's name without its prefix, or undefined for what is no built-in.
function builtInName(specifier) {
  const name = specifier.replace(/^node:/, '');
  const exists = name in modelled || host.recorded('modules', name) !== undefined;
  if (name === specifier) {
    return exists && !host.recorded('prefixed', name) ? name : undefined;
  }
  if (!exists) {
    const message = `No such built-in module: ${specifier}`;
    throw require('common/errors').coded(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', message);
  }
  return name;
}

const standIns = Object.create(null);

// A module that is on record is made of stand-ins, so only a use of it stops the run.
function admitBuiltIn(name) {
  if (!(name in modelled || host.recorded(kindOf('modules', name).owner ?? ''))) {
    host.notModelled(host.recorded('prefixed', name) ? `node:${name}` : name);
  }
}

// Node 10's streams send their events in another order. Only that of its sockets is modelled.
function refuseOldStreams(name) {
  if (host.profile.oldStreams) {
    host.notModelled(`${name} on Node 10`);
  }
}

function loadBuiltIn(name) {
  if (name === 'stream' || name === 'zlib') {
    refuseOldStreams(name);
  }
  return name in modelled ? modelled[name]() : (standIns[name] ??= completeModule({}, name));
}

module.exports = { builtInName, admitBuiltIn, loadBuiltIn, refuseOldStreams };
