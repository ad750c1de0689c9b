// dns.lookup, which runs on the thread pool. No name is really looked up.

const { requireFunction } = require('common/errors');
const { completeModule } = require('common/names');
const { isIP } = require('node/net/addresses');

const LOCAL_MS = 0.5;
const EXAMPLE_ADDRESS = '192.0.2.1';

function notFound(hostname) {
  const error = new Error(`getaddrinfo ENOTFOUND ${hostname}`);
  const details = { errno: -3008, code: 'ENOTFOUND', syscall: 'getaddrinfo', hostname };
  return Object.assign(error, details);
}

function start(hostname, options, label, finish) {
  const literal = isIP(hostname);
  const family = literal || 4;
  const local = hostname === 'localhost';
  const address = literal ? hostname : (local ? '127.0.0.1' : EXAMPLE_ADDRESS);

  function lookedUp() {
    if (hostname.endsWith('.invalid')) {
      return finish(notFound(hostname));
    }
    return options?.all ? finish(null, [{ address, family }]) : finish(null, address, family);
  }
  if (literal) {
    host.nextTick(lookedUp);
    return;
  }
  if (!local) {
    host.note('simulated-lookup', hostname);
  }
  host.pool(label, lookedUp, local ? LOCAL_MS : host.latencyFor(hostname), true);
}

function lookup(hostname, ...rest) {
  const callback = rest.pop();
  requireFunction(callback, 'callback');
  start(String(hostname), rest[0], host.label('io', 'dns.lookup', callback), callback);
}

function lookUpAsPromise(hostname, options) {
  return new Promise((resolve, reject) => {
    const label = host.label('io', 'dns.lookup', '');
    start(String(hostname), options, label, (error, address, family) =>
      error ? reject(error) : resolve(family ? { address, family } : address),
    );
  });
}

// An address needs no lookup, and here not even the tick that a callback has to wait for.
function promisedLookup(hostname, options) {
  const found = { address: hostname, family: isIP(String(hostname)) };
  if (found.family) {
    return Promise.resolve(options?.all ? [found] : found);
  }
  return lookUpAsPromise(hostname, options);
}

lookup[Symbol.for('nodejs.util.promisify.custom')] = lookUpAsPromise;
const promises = { lookup: promisedLookup };

module.exports = completeModule({ lookup, promises }, 'dns');
