// Writable: its methods, and the checks on what is written.

const { Buffer } = require('node/buffer');
const { accept, sendQueued, tryToFinish, failQueuedWrites } = require('node/stream/writing');
const {
  Stream, inherit, addMembers, adoptMethods, bufferSettings, lifeMembers, beginLife, destroy, fail,
  streamError, invalidChunk,
} = require('node/stream/lifecycle');

function addWritableSide(stream, options) {
  const state = {
    ...bufferSettings(options, 'writable'),
    decodeStrings: options.decodeStrings !== false,
    defaultEncoding: options.defaultEncoding ?? 'utf8',
    queue: [],
    length: 0,
    corked: 0,
    owed: 0, // callbacks that must run before 'finish'
    needDrain: false,
    ending: false,
    finished: false,
    endCallbacks: [],
  };
  Object.defineProperty(stream, '_writableState', { value: state, configurable: true });
  adoptMethods(stream, options, ['write', 'writev', 'final']);
}

function beginWriting(stream) {
  sendQueued(stream);
  tryToFinish(stream, false);
}

function Writable(options) {
  if (!(this instanceof Writable)) {
    return new Writable(options);
  }
  addWritableSide(this, options ?? {});
  beginLife(this, options ?? {}, beginWriting);
}
inherit(Writable, Stream);

// A duplex is a Writable too, though it inherits from Readable.
Object.defineProperty(Writable, Symbol.hasInstance, {
  value(object) {
    const inherits = Object.prototype.isPrototypeOf.call(this.prototype, object);
    return inherits || (this === Writable && Boolean(object?._writableState));
  },
});

function prepare(state, chunk, encoding) {
  if (chunk === null) {
    throw streamError('ERR_STREAM_NULL_VALUES');
  }
  if (state.objectMode) {
    return { chunk, encoding, size: 1 };
  }
  if (typeof chunk === 'string' && !state.decodeStrings) {
    return { chunk, encoding, size: chunk.length };
  }
  if (typeof chunk !== 'string' && !ArrayBuffer.isView(chunk)) {
    throw invalidChunk(chunk);
  }
  const bytes = Buffer.isBuffer(chunk) ? chunk : Buffer.from(chunk, encoding);
  return { chunk: bytes, encoding: 'buffer', size: bytes.length };
}

// The arguments of write() and end(), any of which may be left out.
function writeArguments(args) {
  const callback = args.find((argument) => typeof argument === 'function');
  const [chunk, encoding] = args.map((argument) => (argument === callback ? undefined : argument));
  return { chunk, encoding, callback };
}

function refusal(stream) {
  if (stream._writableState.ending) {
    return streamError('ERR_STREAM_WRITE_AFTER_END');
  }
  return stream.destroyed ? streamError('ERR_STREAM_DESTROYED', 'write') : null;
}

function write(stream, { chunk, encoding, callback }) {
  const state = stream._writableState;
  const prepared = prepare(state, chunk, encoding || state.defaultEncoding);
  const error = refusal(stream);
  if (!error) {
    return accept(stream, { ...prepared, callback });
  }
  if (callback) {
    host.nextTick(callback, error);
  }
  fail(stream, error, true);
  return false;
}

function whenEnded(stream, callback) {
  if (stream.writableFinished) {
    host.nextTick(callback, streamError('ERR_STREAM_ALREADY_FINISHED', 'end'));
  } else if (stream.destroyed || stream.errored) {
    host.nextTick(callback, stream.errored ?? streamError('ERR_STREAM_DESTROYED', 'end'));
  } else {
    stream._writableState.endCallbacks.push(callback);
  }
}

const writableMembers = {
  _write(chunk, encoding, callback) {
    if (!this._writev) {
      throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_write()');
    }
    this._writev([{ chunk, encoding }], callback);
  },
  write(...args) {
    return write(this, writeArguments(args));
  },
  end(...args) {
    const { chunk, encoding, callback } = writeArguments(args);
    const state = this._writableState;
    if (chunk !== undefined && chunk !== null) {
      write(this, { chunk, encoding });
    }
    state.corked = 0;
    sendQueued(this);
    if (callback) {
      whenEnded(this, callback);
    }
    if (!state.ending && !this.errored && !this.destroyed) {
      state.ending = true;
      tryToFinish(this, true);
      state.ended = true;
    }
    return this;
  },
  cork() {
    this._writableState.corked++;
  },
  uncork() {
    this._writableState.corked = Math.max(this._writableState.corked - 1, 0);
    sendQueued(this);
  },
  setDefaultEncoding(encoding) {
    this._writableState.defaultEncoding = encoding;
    return this;
  },
  destroy(error, callback) {
    const { queue, endCallbacks } = this._writableState;
    if (!this.destroyed && queue.length + endCallbacks.length > 0) {
      host.nextTick(failQueuedWrites, this);
    }
    return destroy(this, error, callback);
  },
  get writable() {
    const { disabled, ending } = this._writableState;
    return !disabled && !ending && !this.destroyed && !this.errored;
  },
  set writable(value) {
    this._writableState.disabled = !value;
  },
  get writableNeedDrain() {
    return this._writableState.needDrain && !this._writableState.ending && !this.destroyed;
  },
};

const STATE_GETTERS = {
  writableCorked: 'corked',
  writableEnded: 'ending',
  writableFinished: 'finished',
  writableHighWaterMark: 'highWaterMark',
  writableLength: 'length',
  writableObjectMode: 'objectMode',
};
for (const [name, field] of Object.entries(STATE_GETTERS)) {
  Object.defineProperty(writableMembers, name, {
    get() {
      return this._writableState?.[field];
    },
  });
}

addMembers(Writable.prototype, lifeMembers);
addMembers(Writable.prototype, writableMembers);

module.exports = { Writable, writableMembers, addWritableSide, beginWriting, writeArguments };
