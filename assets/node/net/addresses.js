// Addresses and ports, and the errors that name them.

const { coded } = require('common/errors');

const LOOPBACK = '127.0.0.1';
const LOOKUP_MS = 0.5;
const ERRORS = {
  EADDRINUSE: -98,
  ECONNRESET: -104,
  ECONNREFUSED: -111,
  EPIPE: -32,
};

function isIP(text) {
  const parts = String(text).split('.');
  if (parts.length === 4 && parts.every((part) => /^\d{1,3}$/.test(part) && part < 256)) {
    return 4;
  }
  return /^[\da-f]*:[\da-f]*:[\da-f:.]*$/i.test(text) ? 6 : 0;
}

function isLocal(name) {
  return ['localhost', '::1', '::', '0.0.0.0'].includes(name) || /^127(\.\d+){3}$/.test(name);
}

function addressOf(address, port) {
  return { address, family: `IPv${isIP(address)}`, port };
}

// A name goes to the thread pool to be looked up; a number takes only a tick.
function resolve(name, callback) {
  if (isIP(name)) {
    host.nextTick(callback, name);
  } else {
    host.pool(host.label('io', 'dns.lookup', name), () => callback(LOOPBACK), LOOKUP_MS, false);
  }
}

// The arguments of listen() and connect(): options, or a port and a host; then a callback.
function endpointArguments(args, api) {
  const callback = args.find((argument) => typeof argument === 'function');
  const [first, second] = args.filter((argument) => argument !== callback);
  const isOptions = typeof first === 'object' && first !== null;
  const options = isOptions ? first : { port: first, host: second };
  const port = Number(options.port ?? 0);
  const name = typeof options.host === 'string' ? options.host : undefined;
  if (options.path || (typeof first === 'string' && Number.isNaN(port))) {
    host.notModelled(`${api} with a Unix socket`);
  }
  if (name && !isLocal(name)) {
    host.notModelled(`${api} with the remote address ${name}`);
  }
  if (!Number.isInteger(port) || port < 0 || port > 65535) {
    const message = `Port should be >= 0 and < 65536. Received ${options.port}.`;
    throw coded(RangeError, 'ERR_SOCKET_BAD_PORT', message);
  }
  return { port, name, callback };
}

function systemError(syscall, code, { address, port } = {}) {
  const reason = code === 'EADDRINUSE' ? ': address already in use' : '';
  const place = address ? ` ${address}:${port}` : '';
  const error = new Error(`${syscall} ${code}${reason}${place}`);
  Object.assign(error, { errno: ERRORS[code], code, syscall });
  return address ? Object.assign(error, { address, port }) : error;
}

module.exports = { isIP, isLocal, addressOf, resolve, endpointArguments, systemError };
