// What every kind of stream shares: being constructed, failing, and being destroyed.
// Streams are functions, not classes, because older programs call them to inherit from them.

const EventEmitter = require('node/events');
const { coded, invalidType, invalidValue, abortError, requireSignal } = require('common/errors');

const usualMarks = { bytes: host.profile.oldStreams ? 16384 : 65536, objects: 16 };
const lives = new WeakMap();

const MESSAGES = {
  ERR_MULTIPLE_CALLBACK: () => 'Callback called multiple times',
  ERR_METHOD_NOT_IMPLEMENTED: (name) => `The ${name} method is not implemented`,
  ERR_STREAM_ALREADY_FINISHED: (name) => `Cannot call ${name} after a stream was finished`,
  ERR_STREAM_CANNOT_PIPE: () => 'Cannot pipe, not readable',
  ERR_STREAM_DESTROYED: (name) => `Cannot call ${name} after a stream was destroyed`,
  ERR_STREAM_NULL_VALUES: () => 'May not write null values to stream',
  ERR_STREAM_PREMATURE_CLOSE: () => 'Premature close',
  ERR_STREAM_PUSH_AFTER_EOF: () => 'stream.push() after EOF',
  ERR_STREAM_UNABLE_TO_PIPE: () => 'Cannot pipe to a closed or destroyed stream',
  ERR_STREAM_UNSHIFT_AFTER_END_EVENT: () => 'stream.unshift() after end event',
  ERR_STREAM_WRITE_AFTER_END: () => 'write after end',
};

function streamError(code, name) {
  const Type = code === 'ERR_STREAM_NULL_VALUES' ? TypeError : Error;
  return coded(Type, code, MESSAGES[code](name));
}

function invalidChunk(chunk) {
  const expected = 'of type string or an instance of Buffer, TypedArray, or DataView';
  return invalidType('chunk', expected, chunk);
}

// Any view of bytes, as a Buffer.
function bufferOver(view) {
  const { Buffer } = require('node/buffer');
  return Buffer.isBuffer(view) ? view : Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

function Stream(options) {
  EventEmitter.call(this, options);
}

function inherit(Child, Parent) {
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
  Object.setPrototypeOf(Child, Parent);
}
inherit(Stream, EventEmitter);

Stream.prototype.pipe = function pipe(destination, options) {
  return require('node/stream/legacy').pipe(this, destination, options);
};

// Options such as `read` stand in for methods such as `_read`.
function adoptMethods(stream, options, names) {
  for (const name of names) {
    if (typeof options[name] === 'function') {
      stream[`_${name}`] = options[name];
    }
  }
}

// `side` is 'readable' or 'writable': a duplex can have settings for each.
function bufferSettings(options, side, isDuplex) {
  const objectMode = Boolean(options.objectMode || (isDuplex && options[`${side}ObjectMode`]));
  const name = isDuplex && options.highWaterMark == null ? `${side}HighWaterMark` : 'highWaterMark';
  const highWaterMark = options[name] ?? getDefaultHighWaterMark(objectMode);
  if (!Number.isInteger(highWaterMark) || highWaterMark < 0) {
    throw invalidValue(`options.${name}`, highWaterMark);
  }
  return { objectMode, highWaterMark };
}

function getDefaultHighWaterMark(objectMode) {
  return usualMarks[objectMode ? 'objects' : 'bytes'];
}

function setDefaultHighWaterMark(objectMode, value) {
  usualMarks[objectMode ? 'objects' : 'bytes'] = value;
}

function checkedEncoding(encoding) {
  require('node/buffer/encodings').encodingNamed(encoding);
  return encoding;
}

// The part of a stream's state that its two sides share.
function lifeOf(stream) {
  return lives.get(stream);
}

// `whenConstructed` runs only for a stream with a `_construct`.
function beginLife(stream, options, whenConstructed) {
  adoptMethods(stream, options, ['construct', 'destroy']);
  Stream.call(stream, options);
  const life = {
    autoDestroy: options.autoDestroy ?? !host.profile.oldStreams,
    emitClose: options.emitClose !== false,
    constructed: typeof stream._construct !== 'function',
    destroyed: false,
    errored: null,
    closed: false,
  };
  lives.set(stream, life);
  if (!life.constructed) {
    host.nextTick(construct, stream, whenConstructed);
  }
  if (options.signal) {
    addAbortSignal(options.signal, stream);
  }
}

function construct(stream, whenConstructed) {
  const done = (error) => host.nextTick(constructed, stream, error, whenConstructed);
  try {
    stream._construct(done);
  } catch (error) {
    done(error);
  }
}

function constructed(stream, error, whenConstructed) {
  const life = lifeOf(stream);
  if (life.constructed) {
    fail(stream, error ?? streamError('ERR_MULTIPLE_CALLBACK'));
    return;
  }
  life.constructed = true;
  if (life.destroyed) {
    life.delayedTearDown?.(error);
  } else if (error) {
    fail(stream, error, true);
  } else {
    whenConstructed(stream);
  }
}

function emitError(stream, error) {
  const life = lifeOf(stream);
  if (!life.errorEmitted) {
    life.errorEmitted = true;
    stream.emit('error', error);
  }
}

function emitClose(stream) {
  const life = lifeOf(stream);
  life.closeEmitted = true;
  if (life.emitClose) {
    stream.emit('close');
  }
}

function emitErrorAndClose(stream, error) {
  emitError(stream, error);
  emitClose(stream);
}

function tearDown(stream, cause, callback) {
  const life = lifeOf(stream);
  let called = false;
  function done(error) {
    if (called) {
      return;
    }
    called = true;
    life.errored ??= error || null;
    life.closed = true;
    callback?.(error);
    host.nextTick(error ? emitErrorAndClose : emitClose, stream, error);
  }
  try {
    stream._destroy(cause || null, done);
  } catch (error) {
    done(error);
  }
}

function destroy(stream, error, callback) {
  const life = lifeOf(stream);
  if (life.destroyed) {
    callback?.();
    return stream;
  }
  life.errored ??= error || null;
  life.destroyed = true;
  host.dismiss(stream, 'end');
  host.dismiss(stream, 'write');
  if (life.constructed) {
    tearDown(stream, error, callback);
  } else {
    life.delayedTearDown = (late) => tearDown(stream, error ?? late, callback);
  }
  return stream;
}

// `inCall`: the program's own call is still on the stack, so no listener may run yet.
function fail(stream, error, inCall) {
  const life = lifeOf(stream);
  if (life.destroyed) {
    return;
  }
  if (life.autoDestroy) {
    stream.destroy(error);
    return;
  }
  life.errored ??= error;
  if (inCall) {
    host.nextTick(emitError, stream, error);
  } else {
    emitError(stream, error);
  }
}

// A duplex lasts until both of its sides are done.
function destroyIfDone(stream) {
  const { _readableState: input, _writableState: output } = stream;
  const readDone = !input || input.endEmitted || input.disabled;
  const writeDone = !output || output.finished || output.disabled;
  if (lifeOf(stream).autoDestroy && readDone && writeDone) {
    stream.destroy();
  }
}

function addAbortSignal(signal, stream) {
  requireSignal(signal ?? null, 'signal');
  if (typeof stream?.on !== 'function') {
    throw invalidType('stream', 'an instance of ReadableStream, WritableStream, or Stream', stream);
  }
  const abort = () => stream.destroy(abortError(signal));
  if (signal.aborted) {
    abort();
  } else {
    signal.addEventListener('abort', abort);
    stream.once('close', () => signal.removeEventListener('abort', abort));
  }
  return stream;
}

const lifeMembers = {
  destroy(error, callback) {
    return destroy(this, error, callback);
  },
  _destroy(error, callback) {
    callback(error);
  },
  [EventEmitter.captureRejectionSymbol](error) {
    this.destroy(error);
  },
  get destroyed() {
    return lifeOf(this)?.destroyed ?? false;
  },
  set destroyed(value) {
    Object.assign(lifeOf(this) ?? {}, { destroyed: value });
  },
  get closed() {
    return lifeOf(this)?.closed ?? false;
  },
  get errored() {
    return lifeOf(this)?.errored ?? null;
  },
};

module.exports = {
  Stream, inherit, adoptMethods, bufferSettings, lifeMembers, streamError,
  invalidChunk, lifeOf, beginLife, destroy, fail, destroyIfDone, addAbortSignal, checkedEncoding,
  bufferOver, getDefaultHighWaterMark, setDefaultHighWaterMark,
};
