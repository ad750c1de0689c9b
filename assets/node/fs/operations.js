// What each function of `fs` does, as a synchronous call. node/fs/requests gives each its timing.

const { Buffer } = require('node/buffer');
const { resolve, dirname } = require('node/path');
const { attempt } = require('common/attempt');
const { invalidType } = require('common/errors');
const store = require('node/fs/store');
const { Stats, Dirent } = require('node/fs/stats');

const FIRST_DESCRIPTOR = 17;
const COPYFILE_EXCL = 1;
const descriptors = new Map([[0, { node: store.STANDARD_INPUT, mode: 'r', position: 0 }]]);

function nameOf(path) {
  if (typeof path === 'string' || Buffer.isBuffer(path)) {
    return String(path);
  }
  if (path?.protocol === 'file:') {
    return decodeURIComponent(path.pathname);
  }
  throw invalidType('path', 'of type string or an instance of Buffer or URL', path);
}

const pathOf = (path) => resolve(nameOf(path));

// The absolute path, and what an error should say of the call.
function target(syscall, path) {
  return [pathOf(path), { syscall, path: nameOf(path) }];
}

function optionsOf(options) {
  return typeof options === 'string' ? { encoding: options } : (options ?? {});
}

function toBytes(data, encoding) {
  if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
    const expected = 'of type string or an instance of Buffer, TypedArray, or DataView';
    throw invalidType('data', expected, data);
  }
  return Buffer.from(data, encoding);
}

function fileOf(fd, syscall) {
  if (!descriptors.has(fd)) {
    throw store.failure('EBADF', { syscall });
  }
  return descriptors.get(fd);
}

function open(path, flags = 'r') {
  const [absolute, call] = target('open', path);
  const mode = String(flags);
  const exists = typeof store.lookUp(absolute) !== 'string';
  if (exists && mode.includes('x')) {
    throw store.failure('EEXIST', call);
  }
  const creates = /[wa]/.test(mode);
  const node = creates && !exists ? { bytes: new Uint8Array() } : store.find(absolute, call);
  if (creates || mode.includes('+')) {
    const bytes = store.bytesOf(node, call);
    node.bytes = mode.includes('w') ? new Uint8Array() : bytes;
    store.put(absolute, node, call);
  }
  let fd = FIRST_DESCRIPTOR;
  while (descriptors.has(fd)) {
    fd++;
  }
  // What one descriptor has read from a pipe is gone for the others.
  descriptors.set(fd, (node.isPipe && descriptors.get(0)) || { node, mode, position: 0 });
  return fd;
}

function close(fd) {
  fileOf(fd, 'close');
  descriptors.delete(fd);
}

function isPosition(position) {
  return typeof position === 'number' && position >= 0;
}

function read(fd, buffer, ...rest) {
  const file = fileOf(fd, 'read');
  const [first, second, third] = rest;
  const listed = { offset: first, length: second, position: third };
  const range = typeof first === 'object' ? first : listed;
  const offset = range?.offset ?? 0;
  const from = isPosition(range?.position) ? range.position : file.position;
  const length = range?.length ?? buffer.length - offset;
  const bytes = store.bytesOf(file.node, { syscall: 'read' }).subarray(from, from + length);
  buffer.set(bytes, offset);
  file.position += isPosition(range?.position) ? 0 : bytes.length;
  return bytes.length;
}

function write(fd, data, ...rest) {
  const isText = typeof data === 'string';
  const [offset, length, position] = isText ? [0, undefined, rest[0]] : rest;
  const bytes = toBytes(data, isText ? rest[1] : undefined).subarray(offset).subarray(0, length);
  if (fd === 1 || fd === 2) {
    host.write(fd, bytes.toString());
    return bytes.length;
  }
  const file = fileOf(fd, 'write');
  if (!/[wa+]/.test(file.mode)) {
    throw store.failure('EBADF', { syscall: 'write' });
  }
  const old = store.bytesOf(file.node, { syscall: 'write' });
  const wanted = isPosition(position) ? position : file.position;
  const at = file.mode.includes('a') ? old.length : wanted;
  file.node.bytes = new Uint8Array(Math.max(old.length, at + bytes.length));
  file.node.bytes.set(old);
  file.node.bytes.set(bytes, at);
  file.node.changedMs = host.now();
  store.shareNode(file.node);
  file.position += isPosition(position) ? 0 : bytes.length;
  return bytes.length;
}

function withDescriptor(pathOrFd, flag, action) {
  if (typeof pathOrFd === 'number') {
    return action(pathOrFd);
  }
  const fd = open(pathOrFd, flag);
  try {
    return action(fd);
  } finally {
    close(fd);
  }
}

function readFile(path, options) {
  const { encoding, flag } = optionsOf(options);
  return withDescriptor(path, flag, (fd) => {
    const file = fileOf(fd, 'read');
    const whole = store.bytesOf(file.node, { syscall: 'read' });
    const content = Buffer.from(whole.subarray(file.position));
    file.position += content.length;
    return encoding ? content.toString(encoding) : content;
  });
}

function writeFile(path, data, options) {
  const { encoding, flag = 'w' } = optionsOf(options);
  const bytes = toBytes(data, encoding);
  withDescriptor(path, flag, (fd) => write(fd, bytes));
}

function readdir(path, options) {
  const [absolute, call] = target('scandir', path);
  if (!store.find(absolute, call).isFolder) {
    throw store.failure('ENOTDIR', call);
  }
  const asEntry = (name) =>
    Object.assign(new Dirent(store.lookUp(`${absolute}/${name}`)), { name });
  return store.list(absolute).map((name) => (options?.withFileTypes ? asEntry(name) : name));
}

function mkdir(path, options) {
  const [absolute, call] = target('mkdir', path);
  if (typeof store.lookUp(absolute) !== 'string') {
    if (!options?.recursive) {
      throw store.failure('EEXIST', call);
    }
    return;
  }
  if (options?.recursive && store.lookUp(dirname(absolute)) === 'ENOENT') {
    mkdir(dirname(absolute), options);
  }
  store.put(absolute, { isFolder: true }, call);
}

function mkdtemp(prefix) {
  let number = 100000;
  while (typeof store.lookUp(resolve(prefix + number)) !== 'string') {
    number++;
  }
  mkdir(prefix + number);
  return prefix + number;
}

function unlink(path) {
  const [absolute, call] = target('unlink', path);
  if (store.find(absolute, call).isFolder) {
    throw store.failure('EISDIR', call);
  }
  store.remove(absolute);
}

function rmdir(path) {
  const [absolute, call] = target('rmdir', path);
  if (readdir(path).length > 0) {
    throw store.failure('ENOTEMPTY', call);
  }
  store.remove(absolute);
}

function rm(path, { force, recursive } = {}) {
  const [absolute, call] = target('lstat', path);
  if (force && store.lookUp(absolute) === 'ENOENT') {
    return;
  }
  if (store.find(absolute, call).isFolder && recursive) {
    store.list(absolute).forEach((name) => rm(`${absolute}/${name}`, { recursive }));
    rmdir(path);
  } else {
    unlink(path);
  }
}

function twoTargets(syscall, from, to) {
  const [source, call] = target(syscall, from);
  return [source, pathOf(to), { ...call, dest: nameOf(to) }];
}

function copyFile(from, to, mode = 0) {
  const [source, destination, call] = twoTargets('copyfile', from, to);
  const bytes = store.bytesOf(store.find(source, call), call);
  if (mode & COPYFILE_EXCL && exists(to)) {
    throw store.failure('EEXIST', call);
  }
  store.put(destination, { bytes }, call);
}

function move(source, destination, call) {
  const node = store.put(destination, store.find(source, call), call);
  for (const name of node.isFolder ? store.list(source) : []) {
    move(`${source}/${name}`, `${destination}/${name}`, call);
  }
  store.remove(source);
}

function rename(from, to) {
  const [source, destination, call] = twoTargets('rename', from, to);
  const node = store.find(source, call);
  const old = store.lookUp(destination);
  if (source === destination) {
    return;
  }
  if (typeof old !== 'string' && Boolean(old.isFolder) !== Boolean(node.isFolder)) {
    throw store.failure(old.isFolder ? 'EISDIR' : 'ENOTDIR', call);
  }
  if (old.isFolder && store.list(destination).length > 0) {
    throw store.failure('ENOTEMPTY', call);
  }
  move(source, destination, call);
}

const operations = {
  open,
  close,
  read,
  write,
  readFile,
  writeFile,
  appendFile: (path, data, options) => writeFile(path, data, { flag: 'a', ...optionsOf(options) }),
  stat: (path) => new Stats(store.find(...target('stat', path))),
  lstat: (path) => new Stats(store.find(...target('lstat', path))),
  fstat: (fd) => new Stats(fileOf(fd, 'fstat').node),
  fsync(fd) {
    if (fd > 2) {
      fileOf(fd, 'fsync');
    }
  },
  access(path) {
    store.find(...target('access', path));
  },
  readdir,
  mkdir,
  mkdtemp,
  unlink,
  rmdir,
  rm,
  copyFile,
  rename,
};

// What Node checks before it asks the thread pool for anything. Its promises take no descriptor.
function checkArguments(name, [first, second], takesDescriptor) {
  if (!takesDescriptor || !Number.isInteger(first)) {
    nameOf(first);
  }
  if (name === 'copyFile' || name === 'rename') {
    nameOf(second);
  } else if (name === 'writeFile' || name === 'appendFile') {
    toBytes(second);
  }
}

function exists(path) {
  return attempt(() => typeof store.lookUp(pathOf(path)) !== 'string', false);
}

module.exports = { operations, exists, checkArguments, optionsOf, toBytes, pathOf, Stats, Dirent };
