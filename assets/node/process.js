// The `process` object, and what the host asks of it as a run ends.

const EventEmitter = require('node/events');
const { complete } = require('common/names');

const NANOSECONDS_PER_SECOND = 1e9;
const LARGEST_POOL = 1024;
const SIGNALS = { SIGHUP: 1, SIGINT: 2, SIGQUIT: 3, SIGUSR2: 12, SIGTERM: 15 };
const MEMORY = { rss: 40e6, heapTotal: 6e6, heapUsed: 4e6, external: 1e6, arrayBuffers: 1e4 };
const LONGEST_STRING = 536870888;
const folder = host.mainPath.slice(0, host.mainPath.lastIndexOf('/')) || '/';

function nanoseconds() {
  return Math.round(host.readClock() * 1e6);
}

function hrtime([seconds, rest] = [0, 0]) {
  const passed = nanoseconds() - seconds * NANOSECONDS_PER_SECOND - rest;
  return [Math.floor(passed / NANOSECONDS_PER_SECOND), passed % NANOSECONDS_PER_SECOND];
}
hrtime.bigint = () => BigInt(nanoseconds());

function exit(code) {
  if (code !== undefined) {
    process.exitCode = code;
  }
  host.exit();
}

function warningFrom(message, details, code) {
  const { nameError, requireType } = require('common/errors');
  const options = Object(details) === details ? details : { type: details, code };
  requireType(message, 'warning', 'string');
  const warning = nameError(new Error(message), options.type ?? 'Warning');
  return Object.assign(warning, typeof options.code === 'string' && { code: options.code });
}

function emitWarning(message, details, code) {
  const warning = message instanceof Error ? message : warningFrom(message, details, code);
  host.nextTick(function announceWarning() {
    host.write(2, `(node) ${warning.name}: ${warning.message}\n`);
    process.emit('warning', warning);
  });
}

// Old packages read one limit from here as they load.
function binding(name) {
  const kStringMaxLength = LONGEST_STRING;
  return name === 'buffer' ? { kStringMaxLength } : host.notModelled('process.binding');
}

// A signal comes through a pipe that poll watches, but that does not keep the loop alive.
function kill(pid, signal = 'SIGTERM') {
  const [listener] = Object.hasOwn(SIGNALS, signal) ? process.listeners(signal) : [];
  if (pid !== process.pid || !listener) {
    host.notModelled('ending a process with a signal');
  }
  const deliver = () => process.emit(signal, signal, SIGNALS[signal]);
  host.poll(host.label('event', signal, listener), deliver, 0, false).unref();
  return true;
}

const worker = host.threadId > 0 ? require('node/workers/scope').start : undefined;
const environment = worker?.env ?? host.environment();

function readVariable(variables, name) {
  if (typeof name === 'string' && /^[A-Z][A-Z\d_]*$/.test(name) && !(name in variables)) {
    host.note('empty-environment');
  }
  return variables[name];
}

const writeVariable = (variables, name, value) => Reflect.set(variables, name, `${value}`);

function fixedUsage(figures) {
  host.note('fixed-usage');
  return { ...figures };
}

function getActiveResourcesInfo() {
  const { handles, timers, immediates } = host.holders();
  return [
    ...require('node/fs/requests').activeRequests(),
    ...handles.map((listens) => (listens ? 'TCPServerWrap' : 'TCPSocketWrap')),
    ...Array(timers).fill('Timeout'),
    ...Array(immediates).fill('Immediate'),
  ];
}

function getBuiltinModule(specifier) {
  const name = require('node/built-ins').builtInName(specifier);
  return name && require('node/built-ins').loadBuiltIn(name);
}

const process = Object.assign(new EventEmitter(), {
  argv: ['/usr/bin/node', ...(worker?.argv ?? [host.mainPath, ...host.programArguments()])],
  env: new Proxy(environment, { get: readVariable, set: writeVariable }),
  exitCode: undefined,
  nextTick: host.nextTick,
  cwd: () => folder,
  uptime: () => host.readClock() / 1000,
  hrtime: complete(hrtime, 'process.hrtime'),
  exit,
  emitWarning,
  binding,
  kill,
  openStdin: () => process.stdin.resume(),
  ...(!host.profile.oldStreams && { getActiveResourcesInfo, getBuiltinModule }),
  memoryUsage: Object.assign(() => fixedUsage(MEMORY), { rss: () => fixedUsage(MEMORY).rss }),
  cpuUsage: () => fixedUsage({ user: 20000, system: 5000 }),
});

// Streams are slow to load, and most programs that use `process` want only nextTick.
function standardStream(name) {
  const get = () => require('node/standard-streams')[name];
  return { get, configurable: true, enumerable: true };
}

Object.defineProperties(process, {
  stdin: { get: () => require('node/standard-input').stdin, configurable: true, enumerable: true },
  stdout: standardStream('stdout'),
  stderr: standardStream('stderr'),
  mainModule: { get: () => require('node/loader').main(), configurable: true },
  [Symbol.toStringTag]: { value: 'process' },
  [Symbol.for('loopscope.neverEmitted')]: { value: ['multipleResolves'] },
});

// Loggers write to these.
Object.defineProperties(host.console, {
  _stdout: { ...standardStream('stdout'), enumerable: false },
  _stderr: { ...standardStream('stderr'), enumerable: false },
});

// 0 when the program has not set it.
function poolSize() {
  const wanted = environment.UV_THREADPOOL_SIZE;
  if (wanted === undefined) {
    return 0;
  }
  const size = Math.min(Math.max(Number.parseInt(wanted, 10) || 1, 1), LARGEST_POOL);
  host.note('pool-size', size);
  return size;
}

complete(process, 'process', true);

module.exports = {
  poolSize,
  process,
  firstListener: (name) => process.listeners(name)[0],
  emit: (name, ...args) => process.emit(name, ...args),
  exitCode: () => (process.exitCode == null ? undefined : Number(process.exitCode)),
  setExitCode(unused, code) {
    process.exitCode = code;
  },
};
