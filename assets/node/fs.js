// `fs`, by callback, by promise and by synchronous call.

const { operations, exists, checkArguments, Stats, Dirent } = require('node/fs/operations');
const { request, catchUp } = require('node/fs/requests');
const { requireFunction, abortError } = require('common/errors');
const { completeModule, instanceOf } = require('common/names');
const { addDisposal } = require('node/disposal');
const { addLazyMembers } = require('node/lazy-members');

const TAKES_DESCRIPTOR = ['close', 'read', 'write', 'fstat', 'fsync'];
const TAKES_EITHER = ['readFile', 'writeFile', 'appendFile'];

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

function synchronous(name, operation) {
  function call(...args) {
    catchUp(args[0]);
    return operation(...args);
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
const existsSync = synchronous('existsSync', exists);
const fs = { constants, Stats, Dirent, existsSync, promises: { constants } };

for (const name of Object.keys(operations)) {
  fs[name] = withCallback(name);
  fs[`${name}Sync`] = synchronous(`${name}Sync`, operations[name]);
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
addLazyMembers(fs, 'node:fs', {
  ReadStream: () => require('node/fs-streams').ReadStream,
  WriteStream: () => require('node/fs-streams').WriteStream,
});

module.exports = completeModule(fs, 'fs');
