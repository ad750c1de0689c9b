// Node's built-in modules, by the names that programs use.

const timers = () => require('node/timers');

const modelled = {
  __proto__: null,
  assert: () => require('node/assert'),
  'assert/strict': () => require('node/assert').strict,
  buffer: () => require('node/buffer'),
  console: () => host.console,
  crypto: () => require('node/crypto'),
  dns: () => require('node/dns'),
  'dns/promises': () => require('node/dns').promises,
  events: () => require('node/events'),
  fs: () => require('node/fs'),
  'fs/promises': () => require('node/fs').promises,
  http: () => require('node/http'),
  https: () => require('node/https'),
  module: () => require('node/loader').moduleApi,
  net: () => require('node/net'),
  os: () => require('node/os'),
  path: () => require('node/path'),
  'path/posix': () => require('node/path'),
  perf_hooks: () => require('node/perf-hooks'),
  process: () => require('node/process').process,
  readline: () => require('node/readline'),
  stream: () => require('node/stream'),
  'stream/consumers': () => require('node/stream/consumers'),
  'stream/promises': () => require('node/stream').promises,
  string_decoder: () => require('node/string-decoder'),
  timers,
  'timers/promises': () => timers().promises,
  url: () => require('node/url'),
  util: () => require('node/util'),
  'util/types': () => require('node/util').types,
  worker_threads: () => require('node/message-channel').workerThreads,
};

const others = `
  async_hooks child_process cluster constants dgram diagnostics_channel domain http2 inspector
  inspector/promises path/win32 punycode querystring readline/promises repl stream/web sys tls
  trace_events tty v8 vm wasi zlib`.split(/\s+/);
const onlyWithPrefix = ['sea', 'sqlite', 'test', 'test/reporters'];

// The module's name without its prefix, or undefined for what is no built-in.
function builtInName(specifier) {
  const name = specifier.replace(/^node:/, '');
  if (name in modelled || others.includes(name)) {
    return name;
  }
  if (name !== specifier && !onlyWithPrefix.includes(name)) {
    const message = `No such built-in module: ${specifier}`;
    throw require('common/errors').coded(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', message);
  }
  return name === specifier ? undefined : name;
}

function loadBuiltIn(name) {
  if (host.profile.oldStreams && /^(stream|https?|net)\b/.test(name)) {
    host.note('old-streams');
  }
  return name in modelled ? modelled[name]() : host.notModelled(name);
}

module.exports = { builtInName, loadBuiltIn };
