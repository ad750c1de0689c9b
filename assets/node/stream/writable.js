// Writable: its methods, and the checks on what is written.

const { addDisposal } = require('node/disposal');
const { Queue } = require('common/queue');
const { addAccessor, addMembers } = require('common/members');
const { Buffer } = require('node/buffer');
const { accept, sendQueued, tryToFinish, failQueuedWrites } = require('node/stream/writing');
const {
  Stream, inherit, adoptMethods, bufferSettings, lifeMembers, beginLife, destroy, fail,
  lifeOf, streamError, invalidChunk, checkedEncoding, bufferOver,
} = require('node/stream/lifecycle');

// What a stream's progress starts from.
const UNWRITTEN = {
  needDrain: false,
  finalCalled: false,
  ending: false,
  ended: false,
  finished: false,
  owed: 0, // callbacks that must run before 'finish'
};

class WritableState {
  queue = new Queue();
  length = 0;
  corked = 0;
  writing = false;
  sync = true;
  endCallbacks = [];

  constructor(options, isDuplex) {
    Object.assign(this, bufferSettings(options, 'writable', isDuplex), UNWRITTEN);
    this.decodeStrings = options.decodeStrings !== false;
    this.defaultEncoding = checkedEncoding(options.defaultEncoding ?? 'utf8');
  }
}

function addWritableSide(stream, options, isDuplex = false) {
  const value = new WritableState(options, isDuplex);
  Object.defineProperty(stream, '_writableState', { value, configurable: true });
  adoptMethods(stream, options, ['write', 'writev', 'final']);
}

// Makes a stream that has been destroyed as good as new.
function revive(stream) {
  const alive = { destroyed: false, closed: false, errored: null, errorEmitted: false };
  Object.assign(lifeOf(stream), alive);
  Object.assign(stream._writableState, UNWRITTEN);
}

function beginWriting(stream) {
  host.dismiss(stream, 'write');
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

function prepare(state, chunk, given) {
  if (chunk === null) {
    throw streamError('ERR_STREAM_NULL_VALUES');
  }
  if (state.objectMode) {
    return { chunk, encoding: given, size: 1 };
  }
  const encoding = given === 'buffer' ? given : checkedEncoding(given || state.defaultEncoding);
  if (typeof chunk === 'string' && !state.decodeStrings) {
    return { chunk, encoding, size: chunk.length };
  }
  if (typeof chunk !== 'string' && !ArrayBuffer.isView(chunk)) {
    throw invalidChunk(chunk);
  }
  const bytes = typeof chunk === 'string' ? Buffer.from(chunk, encoding) : bufferOver(chunk);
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

// Gives whether there is room for more, or the error for which the chunk was refused.
function write(stream, { chunk, encoding, callback }) {
  const state = stream._writableState;
  const prepared = prepare(state, chunk, encoding);
  const error = refusal(stream);
  if (!error && !lifeOf(stream).constructed) {
    host.suspect(stream, 'write', 'lost-write');
  }
  if (!error) {
    return accept(stream, { ...prepared, callback });
  }
  if (callback) {
    host.nextTick(callback, error);
  }
  fail(stream, error, true);
  return error;
}

function whenEnded(stream, callback, outcomeOfWrite) {
  if (outcomeOfWrite instanceof Error) {
    host.nextTick(callback, outcomeOfWrite);
  } else if (stream.writableFinished) {
    host.nextTick(callback, streamError('ERR_STREAM_ALREADY_FINISHED', 'end'));
  } else if (stream.destroyed) {
    host.nextTick(callback, streamError('ERR_STREAM_DESTROYED', 'end'));
  } else if (stream.errored) {
    host.nextTick(callback, stream.errored);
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
    return write(this, writeArguments(args)) === true;
  },
  end(...args) {
    const { chunk, encoding, callback } = writeArguments(args);
    const state = this._writableState;
    const outcome = chunk == null ? undefined : write(this, { chunk, encoding });
    state.corked = 0;
    sendQueued(this);
    if (callback) {
      whenEnded(this, callback, outcome);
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
    this._writableState.defaultEncoding = checkedEncoding(encoding ?? 'null');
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
  get writableAborted() {
    const { disabled, finished } = this._writableState;
    return !disabled && !finished && Boolean(this.destroyed || this.errored);
  },
  get writableBuffer() {
    const { queue } = this._writableState;
    return queue.toArray().map(({ chunk, encoding, callback }) => ({ chunk, encoding, callback }));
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
  addAccessor(writableMembers, name, { get: (stream) => stream._writableState?.[field] });
}

addMembers(Writable.prototype, lifeMembers);
addMembers(Writable.prototype, writableMembers);

Writable.WritableState = WritableState;
Writable.prototype.pipe = function pipe() {
  fail(this, streamError('ERR_STREAM_CANNOT_PIPE'));
};

addDisposal(Writable.prototype, 'asyncDispose', async function dispose() {
  await require('node/stream/finished').disposeOf(this, this.writableFinished);
});

module.exports = {
  Writable, writableMembers, addWritableSide, beginWriting, writeArguments, revive,
};
