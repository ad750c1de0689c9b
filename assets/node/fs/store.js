// The files that a program sees: its root on disk, under a layer in memory that takes every
// write. All paths here are absolute.

const { dirname, basename } = require('node/path');

const REMOVED = null;
const ERRORS = {
  EPERM: [-1, 'operation not permitted'],
  ENOENT: [-2, 'no such file or directory'],
  EBADF: [-9, 'bad file descriptor'],
  EACCES: [-13, 'permission denied'],
  EEXIST: [-17, 'file already exists'],
  ENOTDIR: [-20, 'not a directory'],
  EISDIR: [-21, 'illegal operation on a directory'],
  ENOTEMPTY: [-39, 'directory not empty'],
};

let input;
const STANDARD_INPUT = {
  isPipe: !host.inputIsFile(),
  get bytes() {
    input ??= new Uint8Array(host.readInput());
    return input;
  },
};

// Each is { bytes } for a file, { isFolder: true }, or REMOVED.
const written = new Map([['/tmp', { isFolder: true }], ['/dev/stdin', STANDARD_INPUT]]);

// Takes in what other threads have written. A file that is open here stays the same node.
function catchUp() {
  for (const [key, value] of host.sharedNews('files')) {
    const known = written.get(key);
    written.set(key, known?.bytes && value?.bytes ? Object.assign(known, value) : value);
    require('node/fs/changed').add(key);
  }
}

const share = (path) => host.share('files', path, written.get(path));

// Its bytes have changed.
function shareNode(node) {
  if (written.get(node.path) === node) {
    share(node.path);
  }
}

// For a new worker, since nothing is shared before the first.
function shareAll() {
  catchUp();
  require('node/fs/changed').forEach(share);
}

// `call` is { syscall, path, dest }, with the paths as the program gave them.
function failure(code, call) {
  const [errno, meaning] = ERRORS[code] ?? [-5, 'i/o error'];
  const quoted = call.path === undefined ? '' : ` '${call.path}'`;
  const onward = call.dest === undefined ? '' : ` -> '${call.dest}'`;
  const error = new Error(`${code}: ${meaning}, ${call.syscall}${quoted}${onward}`);
  return Object.assign(error, { errno, code }, call);
}

function isInOwnFolder(path) {
  const isOwn = written.get(dirname(path))?.madeMs !== undefined;
  return path !== '/' && (isOwn || isInOwnFolder(dirname(path)));
}

// The node at a path, or an error code.
function lookUp(path) {
  catchUp();
  if (written.has(path)) {
    return written.get(path) ?? 'ENOENT';
  }
  const found = host.disk(path, false);
  if (found === 'EACCES' && (written.has(dirname(path)) || isInOwnFolder(path))) {
    return 'ENOENT';
  }
  if (found === 'EACCES') {
    host.noteRefusal(path);
  }
  if (typeof found === 'string') {
    return found;
  }
  return Array.isArray(found) ? { isFolder: true } : { diskPath: path, diskSize: found };
}

function find(path, call) {
  const node = lookUp(path);
  if (typeof node === 'string') {
    throw failure(node, call);
  }
  return node;
}

function bytesOf(node, call) {
  catchUp();
  if (node.isFolder) {
    throw failure('EISDIR', call);
  }
  if (node === STANDARD_INPUT && node.bytes.length === 0) {
    host.note('empty-input');
  }
  if (!node.bytes) {
    const content = host.disk(node.diskPath, true);
    if (typeof content === 'string') {
      throw failure(content, call);
    }
    node.bytes = new Uint8Array(content);
  }
  return node.bytes;
}

function sizeOf(node) {
  if (node.isPipe) {
    return 0;
  }
  return node.isFolder ? 4096 : (node.bytes?.length ?? node.diskSize);
}

function change(path, node) {
  host.note('memory-files');
  written.set(path, node);
  require('node/fs/changed').add(path);
  share(path);
}

function put(path, node, call) {
  if (!find(dirname(path), call).isFolder) {
    throw failure('ENOTDIR', call);
  }
  if (!node.diskPath) {
    node.madeMs ??= host.now();
  }
  node.changedMs ??= node.madeMs;
  node.path = path;
  change(path, node);
  return node;
}

function remove(path) {
  change(path, REMOVED);
}

function list(path) {
  catchUp();
  const onDisk = host.disk(path, true);
  const names = new Set(Array.isArray(onDisk) ? onDisk : []);
  for (const [other, node] of written) {
    if (other !== path && dirname(other) === path) {
      names[node === REMOVED ? 'delete' : 'add'](basename(other));
    }
  }
  return [...names].sort();
}

module.exports = {
  failure, lookUp, find, bytesOf, sizeOf, put, remove, list, shareNode, shareAll, STANDARD_INPUT,
};
