// What every kind of stream shares: being constructed, failing, and being destroyed.
// Streams are functions, not classes, because older programs call them to inherit from them.

const EventEmitter = require('node/events');
const { coded, invalidType, abortError } = require('common/errors');

const DEFAULT_BYTES = host.profile.oldStreams ? 16384 : 65536;
const DEFAULT_OBJECTS = 16;
const lives = new WeakMap();

const MESSAGES = {
  ERR_MULTIPLE_CALLBACK: () => 'Callback called multiple times',
  ERR_METHOD_NOT_IMPLEMENTED: (name) => `The ${name} method is not implemented`,
  ERR_STREAM_ALREADY_FINISHED: (name) => `Cannot call ${name} after a stream was finished`,
  ERR_STREAM_DESTROYED: (name) => `Cannot call ${name} after a stream was destroyed`,
  ERR_STREAM_NULL_VALUES: () => 'May not write null values to stream',
  ERR_STREAM_PREMATURE_CLOSE: () => 'Premature close',
  ERR_STREAM_PUSH_AFTER_EOF: () => 'stream.push() after EOF',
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

function Stream() {}

function inherit(Child, Parent) {
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
}
inherit(Stream, EventEmitter);

// Unlike Object.assign, this copies getters and setters as they are.
function addMembers(target, members) {
  Object.defineProperties(target, Object.getOwnPropertyDescriptors(members));
}

// Options such as `read` stand in for methods such as `_read`.
function adoptMethods(stream, options, names) {
  for (const name of names) {
    if (typeof options[name] === 'function') {
      stream[`_${name}`] = options[name];
    }
  }
}

// `side` is 'readable' or 'writable': a duplex can have settings for each.
function bufferSettings(options, side) {
  const objectMode = Boolean(options.objectMode || options[`${side}ObjectMode`]);
  const chosen = options.highWaterMark ?? options[`${side}HighWaterMark`];
  return { objectMode, highWaterMark: chosen ?? (objectMode ? DEFAULT_OBJECTS : DEFAULT_BYTES) };
}

// The part of a stream's state that its two sides share.
function lifeOf(stream) {
  return lives.get(stream);
}

// `whenConstructed` runs only for a stream with a `_construct`.
function beginLife(stream, options, whenConstructed) {
  adoptMethods(stream, options, ['construct', 'destroy']);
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
    host.nextTick(function construct() {
      stream._construct((error) => host.nextTick(constructed, stream, error, whenConstructed));
    });
  }
  if (options.signal) {
    addAbortSignal(options.signal, stream);
  }
}

function constructed(stream, error, whenConstructed) {
  const life = lifeOf(stream);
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
  function done(error) {
    if (life.closed) {
      return;
    }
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
  Stream, inherit, addMembers, adoptMethods, bufferSettings, lifeMembers, streamError,
  invalidChunk, lifeOf, beginLife, destroy, fail, destroyIfDone, addAbortSignal,
};
