// `fs`. Each step of a request goes through the thread pool, and needs a poll phase of its own.

const { operations, exists, checkArguments, Stats, Dirent } = require('node/fs/operations');
const { requireFunction, abortError } = require('common/errors');
const { completeModule, instanceOf } = require('common/names');
const { addDisposal } = require('node/disposal');

const STEP_MS = 0.06;
const CHUNK_BYTES = 512 * 1024;
const TAKES_DESCRIPTOR = ['close', 'read', 'write', 'fstat'];
const TAKES_EITHER = ['readFile', 'writeFile', 'appendFile'];

// A step for each chunk.
function inChunks(step, bytes) {
  return Array(Math.max(1, Math.ceil(bytes / CHUNK_BYTES))).fill(step);
}

function stepsOfRead(path, promised) {
  const opens = typeof path !== 'number';
  if (opens && !exists(path)) {
    return [host.profile.oneTripFiles ? undefined : 'open'];
  }
  const reads = inChunks('read', opens ? operations.stat(path).size : 0);
  if (opens && host.profile.oneTripFiles) {
    return reads.length > 1 ? ['open', ...reads, 'close'] : [undefined];
  }
  if (promised && host.profile.readsToTheEnd) {
    reads.push('read');
  }
  return opens ? ['open', 'stat', ...reads, 'close'] : ['stat', ...reads];
}

function stepsOf(name, [path, data], promised) {
  if (name === 'readFile') {
    return stepsOfRead(path, promised);
  }
  if ((name !== 'writeFile' && name !== 'appendFile') || typeof path === 'number') {
    return [undefined];
  }
  const writes = inChunks('write', promised ? (data.length ?? 0) : 0);
  const isOneTrip = host.profile.oneTripFiles && writes.length === 1;
  return isOneTrip ? [undefined] : ['open', ...writes, 'close'];
}

function attempt(name, args) {
  try {
    return [null, operations[name](...args)];
  } catch (error) {
    return [error];
  }
}

// The work is done in the first step. `shown` is the user's callback, if there is one.
function request(name, args, shown, finish) {
  const steps = stepsOf(name, args, !shown);
  const labels = steps.map((step, i) => {
    const isLast = i === steps.length - 1;
    if (isLast && shown) {
      return host.label('io', step ? `${name}/${step}` : `fs.${name}`, shown);
    }
    return host.label('io', `fs.${name}`, step ?? '');
  });
  const signal = args.at(-1)?.signal;
  let outcome;

  function takeStep(index) {
    const isLast = index === steps.length - 1;
    function done() {
      outcome = signal?.aborted ? [abortError(signal)] : (outcome ?? attempt(name, args));
      return isLast ? finish(...outcome) : takeStep(index + 1);
    }
    host.pool(labels[index], done, STEP_MS, isLast);
  }
  takeStep(0);
}

function withCallback(name) {
  function call(...args) {
    const optional = name === 'close' && args.length === 1;
    const callback = optional ? function closed() {} : args.pop();
    requireFunction(args.length > 0 ? callback : undefined, 'cb');
    checkArguments(name, args, TAKES_DESCRIPTOR.includes(name) || TAKES_EITHER.includes(name));
    request(name, args, callback, (error, result) => {
      const extra = name === 'read' || name === 'write' ? [args[1]] : [];
      return error || result === undefined ? callback(error) : callback(null, result, ...extra);
    });
  }
  return Object.defineProperty(call, 'name', { value: name });
}

function promised(name, args, convert = (result) => result) {
  return new Promise((resolve, reject) => {
    if (args.at(-1)?.signal?.aborted) {
      throw abortError(args.at(-1).signal);
    }
    request(name, args, null, (error, result) =>
      error ? reject(error) : resolve(convert(result)),
    );
  });
}

function fileHandle(fd) {
  const bare = (result) => (
    host.profile.oldWording ? result : Object.setPrototypeOf(result, null)
  );
  let closed;
  const handle = {
    fd,
    close: () => (closed ??= promised('close', [fd])),
    stat: () => promised('fstat', [fd]),
    createReadStream: (options) => fs.createReadStream(undefined, { ...options, fd: handle }),
    createWriteStream: (options) => fs.createWriteStream(undefined, { ...options, fd: handle }),
    readLines: (options) =>
      require('node/readline').createInterface(handle.createReadStream(options)),
    readFile: (options) => promised('readFile', [fd, options]),
    writeFile: (data, options) => promised('writeFile', [fd, data, options]),
    appendFile: (data, options) => promised('writeFile', [fd, data, options]),
    read: (buffer, ...rest) =>
      promised('read', [fd, buffer, ...rest], (bytesRead) => bare({ bytesRead, buffer })),
    write: (buffer, ...rest) =>
      promised('write', [fd, buffer, ...rest], (bytesWritten) => bare({ bytesWritten, buffer })),
  };
  addDisposal(handle, 'asyncDispose', async () => {
    await handle.close();
  });
  return instanceOf('FileHandle', handle);
}

function promisedByPath(name, args) {
  if (TAKES_EITHER.includes(name) && typeof args[0]?.fd === 'number') {
    return promised(name, [args[0].fd, ...args.slice(1)]);
  }
  try {
    checkArguments(name, args, false);
  } catch (error) {
    return Promise.reject(error);
  }
  return promised(name, args, name === 'open' ? fileHandle : undefined);
}

const constants = { F_OK: 0, R_OK: 4, W_OK: 2, X_OK: 1 };
const fs = { constants, Stats, Dirent, existsSync: exists, promises: { constants } };

for (const name of Object.keys(operations)) {
  fs[name] = withCallback(name);
  fs[`${name}Sync`] = operations[name];
  if (!TAKES_DESCRIPTOR.includes(name)) {
    fs.promises[name] = (...args) => promisedByPath(name, args);
  }
}

fs.exists = (path, callback) => {
  requireFunction(callback, 'cb');
  request('access', [path], callback, (error) => callback(!error));
};

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');
fs.exists[PROMISIFIED] = (path) => new Promise((resolve) => fs.exists(path, resolve));
fs.read[PROMISIFIED] = (fd, ...rest) => fileHandle(fd).read(...rest);
fs.write[PROMISIFIED] = (fd, ...rest) => fileHandle(fd).write(...rest);

for (const name of ['createReadStream', 'createWriteStream']) {
  fs[name] = (...args) => {
    require('node/built-ins').refuseOldStreams(`fs.${name}`);
    return require('node/fs-streams')[name](...args);
  };
}
for (const name of ['ReadStream', 'WriteStream']) {
  const get = () => require('node/fs-streams')[name];
  Object.defineProperty(fs, name, { get, enumerable: true, configurable: true });
}

module.exports = completeModule(fs, 'fs');
