// What cannot bear on order in Node, and so is recorded with a value that its stand-in gives.
// It must run on Node 10.

const GIGABYTE = 2 ** 30;
const CORES = 4;
const USER = { uid: 1000, gid: 1000, username: 'user', homedir: '/home/user', shell: '/bin/sh' };
const CPU = {
  model: 'Generic CPU',
  speed: 3000,
  times: { user: 60000, nice: 0, sys: 30000, idle: 3510000, irq: 0 },
};
const LOOPBACK = {
  address: '127.0.0.1', netmask: '255.0.0.0', family: 'IPv4', mac: '00:00:00:00:00:00',
  internal: true, cidr: '127.0.0.1/8',
};

// A made-up machine: nothing of the one that records may get into the record. For a function, this
// is what it returns.
const MACHINE = {
  'node:os': {
    arch: 'x64', availableParallelism: CORES, cpus: Array(CORES).fill(CPU), endianness: 'LE',
    freemem: 4 * GIGABYTE, getPriority: 0, homedir: USER.homedir, hostname: 'localhost',
    loadavg: [0, 0, 0], machine: 'x86_64', networkInterfaces: { lo: [LOOPBACK] }, platform: 'linux',
    release: '6.1.0', tmpdir: '/tmp', totalmem: 8 * GIGABYTE, type: 'Linux', uptime: 3600,
    userInfo: USER, version: '#1 SMP',
  },
  process: {
    arch: 'x64', argv0: 'node', availableMemory: 4 * GIGABYTE, constrainedMemory: 0, execArgv: [],
    execPath: '/usr/bin/node', getegid: USER.gid, geteuid: USER.uid, getgid: USER.gid,
    getgroups: [USER.gid], getuid: USER.uid, pid: 1000, platform: 'linux', ppid: 999, title: 'node',
    umask: 0o22,
  },
  'Navigator.prototype': {
    hardwareConcurrency: CORES, language: 'en-US', languages: ['en-US'], platform: 'Linux x86_64',
  },
};

// Hooks for tools, which do nothing while no tool is attached, and what they return then.
const HOOKS = {
  console: { profile: undefined, profileEnd: undefined, timeStamp: undefined },
  process: { setSourceMapsEnabled: undefined, hasUncaughtExceptionCaptureCallback: false },
  'node:diagnostics_channel': { hasSubscribers: false, unsubscribe: false },
  'node:diagnostics_channel.Channel.prototype': { hasSubscribers: false, unsubscribe: false },
  'TracingChannel.prototype': { hasSubscribers: false, unsubscribe: false },
  'node:inspector': { close: undefined, url: undefined },
  'node:module': {
    enableCompileCache: { status: 3 }, findSourceMap: undefined, flushCompileCache: undefined,
  },
  'node:tty': { isatty: false },
  'node:v8.startupSnapshot': { isBuildingSnapshot: false },
};

// What is the same wherever this version runs, so that the real value is kept: an object, and the
// names of its members.
function alike() {
  const http = require('http');
  return {
    'node:os': [require('os'), 'EOL devNull'],
    process: [process, 'debugPort features release sourceMapsEnabled version versions'],
    'Navigator.prototype': [global.navigator, 'userAgent'],
    'node:cluster': [require('cluster'), 'isMaster isPrimary isWorker'],
    'node:module': [require('module'), 'builtinModules'],
    'node:http': [http, 'METHODS STATUS_CODES maxHeaderSize'],
    'node:http.ServerResponse.prototype': [new http.ServerResponse({ httpVersionMajor: 1 }),
      '_removedContLen strictContentLength useChunkedEncodingByDefault'],
    'node:http.Server.prototype': [http.createServer(),
      'connectionsCheckingInterval headersTimeout keepAliveTimeoutBuffer maxHeadersCount '
        + 'maxRequestsPerSocket requestTimeout'],
  };
}

function usualValues() {
  const values = {};
  function add(owner, members) {
    values[owner] = { ...values[owner], ...members };
  }
  for (const [owner, [object = {}, names]] of Object.entries(alike())) {
    for (const name of names.split(' ')) {
      add(owner, { [name]: object[name] });
    }
  }
  for (const table of [MACHINE, HOOKS]) {
    Object.entries(table).forEach(([owner, members]) => add(owner, members));
  }
  return values;
}

// Takes a line of the record, and gives it back with the values of those names that it has.
module.exports = function withUsualValues(line) {
  const [owner, ...entries] = line.split(' ');
  const members = usualValues()[owner] || {};
  const written = entries.map((entry) => {
    const [, name, letter] = /^([^:]*):(.)/.exec(entry);
    if (!Object.keys(members).includes(name) || letter === 'c') {
      return entry;
    }
    const text = letter === 's' ? members[name] : JSON.stringify(members[name]);
    return `${name}:${letter}=${encodeURIComponent(text)}`;
  });
  return [owner, ...written].join(' ');
};
