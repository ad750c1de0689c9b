// File streams. Opening, each read or write, and closing are separate trips to the thread pool.

const fs = require('node/fs');
const { Buffer } = require('node/buffer');
const { Readable, Writable } = require('node/stream');
const { finished } = require('node/stream/finished');
const { complete, kindOf } = require('common/names');
const { addMembers } = require('common/members');

const READ_BYTES = 65536;

function optionsOf(options) {
  const given = typeof options === 'string' ? { encoding: options } : (options ?? {});
  return { ...given, autoDestroy: given.autoClose !== false };
}

// A stream that has its file from a FileHandle closes it by that, which the program may do too.
const handles = new WeakMap();

function describeFile(stream, path, options, flags) {
  handles.set(stream, options.fd?.close && options.fd);
  stream.path = path;
  stream.fd = options.fd?.fd ?? options.fd ?? null;
  stream.flags = options.flags ?? flags;
  stream.pos = options.start;
}

// Closing has to wait for a read or write that is on its way.
const transfers = new WeakMap();

function beginTransfer(stream) {
  transfers.set(stream, null);
}

function endTransfer(stream) {
  const closeFile = transfers.get(stream);
  transfers.delete(stream);
  closeFile?.();
}

const fileMembers = {
  _construct(callback) {
    if (this.fd !== null) {
      callback();
      return;
    }
    const stream = this;
    fs.open(this.path, this.flags, function opened(error, fd) {
      callback(error);
      if (!error) {
        stream.fd = fd;
        stream.emit('open', fd);
        stream.emit('ready');
      }
    });
  },
  _destroy(cause, callback) {
    const closeFile = () => {
      function closed(error) {
        callback(error ?? cause);
      }
      if (handles.get(this)) {
        host.react(handles.get(this).close(), closed, closed);
      } else {
        fs.close(this.fd, closed);
      }
      this.fd = null;
    };
    if (this.fd === null) {
      callback(cause);
    } else if (transfers.has(this)) {
      transfers.set(this, closeFile);
    } else {
      closeFile();
    }
  },
  get pending() {
    return this.fd === null;
  },
};

class ReadStream extends Readable {
  bytesRead = 0;

  constructor(path, given) {
    const options = optionsOf(given);
    super({ highWaterMark: READ_BYTES, ...options });
    describeFile(this, path, options, 'r');
    this.start = options.start;
    this.end = options.end ?? Infinity;
  }

  _read(size) {
    const length = Math.min(size, this.end - (this.pos ?? this.bytesRead) + 1);
    if (length <= 0) {
      this.push(null);
      return;
    }
    const stream = this;
    const buffer = Buffer.alloc(length);
    beginTransfer(this);
    fs.read(this.fd, buffer, 0, length, this.pos, function chunkRead(error, count) {
      endTransfer(stream);
      if (error || stream.destroyed) {
        stream.destroy(error);
        return;
      }
      stream.bytesRead += count;
      stream.pos = stream.pos === undefined ? undefined : stream.pos + count;
      stream.push(count > 0 ? buffer.subarray(0, count) : null);
    });
  }

  close(callback) {
    if (callback) {
      finished(this, callback);
    }
    this.destroy();
  }
}

class WriteStream extends Writable {
  bytesWritten = 0;

  constructor(path, given) {
    const options = optionsOf(given);
    super({ ...options, defaultEncoding: options.encoding, decodeStrings: true });
    describeFile(this, path, options, 'w');
  }

  _writev(writes, callback) {
    const stream = this;
    const bytes = Buffer.concat(writes.map((write) => write.chunk));
    beginTransfer(this);
    fs.write(this.fd, bytes, 0, bytes.length, this.pos, function chunkWritten(error, count = 0) {
      stream.bytesWritten += count;
      stream.pos = stream.pos === undefined ? undefined : stream.pos + count;
      endTransfer(stream);
      callback(error);
    });
  }

  close(callback) {
    if (callback) {
      this.once('close', callback);
    }
    this.end();
  }
}

for (const Class of [ReadStream, WriteStream]) {
  addMembers(Class.prototype, fileMembers);
  complete(Class, kindOf('node:fs', Class.name).owner);
}

module.exports = {
  ReadStream,
  WriteStream,
  createReadStream: (path, options) => new ReadStream(path, options),
  createWriteStream: (path, options) => new WriteStream(path, options),
};
