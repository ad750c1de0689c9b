// The `process` object, and what the host asks of it as a run ends.

const EventEmitter = require('node/events');
const { addUnmodelled } = require('common/unmodelled');

const NANOSECONDS_PER_SECOND = 1e9;
const MOST_WORKERS = 1024;
const { version } = host.profile;
const folder = host.mainPath.slice(0, host.mainPath.lastIndexOf('/')) || '/';

function standardStream(fd) {
  const stream = Object.assign(new EventEmitter(), { fd, writable: true });
  let write = function write(chunk, ...rest) {
    const isText = typeof chunk === 'string';
    if (!isText && !(chunk instanceof Uint8Array)) {
      const expected = 'of type string or an instance of Buffer, TypedArray, or DataView';
      throw require('common/errors').invalidType('chunk', expected, chunk);
    }
    host.write(fd, isText ? chunk : host.decode(new Uint8Array(chunk).buffer));
    const callback = rest.find((argument) => typeof argument === 'function');
    if (callback) {
      host.nextTick(callback);
    }
    return true;
  };
  // The console goes round the stream, which is quicker, until a program replaces this method.
  Object.defineProperty(stream, 'write', {
    get: () => write,
    set(replacement) {
      write = replacement;
      require('common/console').redirect(fd, stream);
    },
  });
  return addUnmodelled(stream, fd === 1 ? 'stdout' : 'stderr', 'cork uncork');
}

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

function emitWarning(message, type = 'Warning') {
  const warning = message instanceof Error ? message : new Error(message);
  if (warning !== message) {
    warning.name = type.type ?? type;
  }
  host.nextTick(function announceWarning() {
    host.write(2, `(node) ${warning.name}: ${warning.message}\n`);
    process.emit('warning', warning);
  });
}

const environment = {};

function readVariable(variables, name) {
  if (typeof name === 'string' && /^[A-Z][A-Z\d_]*$/.test(name) && !(name in variables)) {
    host.note('empty-environment');
  }
  return variables[name];
}

const process = Object.assign(new EventEmitter(), {
  title: 'node',
  version: `v${version}`,
  versions: { node: version },
  release: { name: 'node' },
  platform: 'linux',
  arch: 'x64',
  pid: 1000,
  execPath: '/usr/bin/node',
  execArgv: [],
  argv: ['/usr/bin/node', host.mainPath],
  env: new Proxy(environment, { get: readVariable }),
  exitCode: undefined,
  stdout: standardStream(1),
  stderr: standardStream(2),
  nextTick: host.nextTick,
  cwd: () => folder,
  uptime: () => host.readClock() / 1000,
  hrtime,
  exit,
  emitWarning,
});

Object.defineProperty(process, Symbol.toStringTag, { value: 'process' });
addUnmodelled(process, 'process', `
  stdin kill abort chdir memoryUsage cpuUsage resourceUsage getActiveResourcesInfo binding umask
  _getActiveHandles _getActiveRequests setUncaughtExceptionCaptureCallback report getuid dlopen
  getBuiltinModule loadEnvFile openStdin`);

// 0 when the program has not set it.
function poolSize() {
  const wanted = environment.UV_THREADPOOL_SIZE;
  if (wanted === undefined) {
    return 0;
  }
  const size = Math.min(Math.max(Number.parseInt(wanted, 10) || 1, 1), MOST_WORKERS);
  host.note('pool-size', size);
  return size;
}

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
