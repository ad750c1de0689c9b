// Readable: its methods, and the switch between flowing and paused.

const { addDisposal } = require('node/disposal');
const { addAccessor, addMembers, defineMember } = require('common/members');
const EventEmitter = require('node/events');
const { ReadBuffer } = require('node/stream/read-buffer');
const { push, read, flow, announce, readAhead } = require('node/stream/reading');
const { pipe, unpipe } = require('node/stream/pipe');
const {
  Stream, inherit, adoptMethods, bufferSettings, lifeMembers, lifeOf, beginLife,
  streamError, checkedEncoding,
} = require('node/stream/lifecycle');

function addReadableSide(stream, options, isDuplex = false) {
  const state = Object.assign(new ReadBuffer(bufferSettings(options, 'readable', isDuplex)), {
    defaultEncoding: checkedEncoding(options.defaultEncoding ?? 'utf8'),
    dataEmitted: false,
    sync: true,
    reading: false,
    wanted: false, // a reader found too little, and is owed a 'readable'
    announced: false, // that 'readable' is on its way
    endEmitted: false,
    pipes: [],
    awaitingDrain: new Set(),
  });
  Object.defineProperty(stream, '_readableState', { value: state, configurable: true });
  if (options.encoding) {
    state.decodeAs(options.encoding);
  }
  adoptMethods(stream, options, ['read']);
}

function beginReading(stream) {
  if (stream._readableState.wanted) {
    readAhead(stream);
  }
}

function Readable(options) {
  if (!(this instanceof Readable)) {
    return new Readable(options);
  }
  addReadableSide(this, options ?? {});
  beginLife(this, options ?? {}, beginReading);
}
inherit(Readable, Stream);

function startFlowing(stream) {
  const state = stream._readableState;
  if (!state.reading) {
    stream.read(0);
  }
  state.resuming = false;
  stream.emit('resume');
  flow(stream);
  if (state.flowing && !state.reading) {
    stream.read(0);
  }
}

function firstRead(stream) {
  stream.read(0);
}

function startPulling(stream) {
  const state = stream._readableState;
  Object.assign(state, { pulled: true, wanted: true, flowing: false, announced: false });
  if (state.length > 0 || (state.ended && host.profile.leanStreams)) {
    announce(stream);
  }
  if (state.length === 0 && !state.reading) {
    host.nextTick(firstRead, stream);
  }
}

function chooseMode(stream) {
  const state = stream._readableState;
  state.pulled = stream.listenerCount('readable') > 0;
  if (state.resuming && !state.paused) {
    state.flowing = true;
  } else if (stream.listenerCount('data') > 0) {
    stream.resume();
  } else if (!state.pulled) {
    state.flowing = null;
  }
}

addMembers(Readable.prototype, lifeMembers);
addMembers(Readable.prototype, {
  _read() {
    throw streamError('ERR_METHOD_NOT_IMPLEMENTED', '_read()');
  },
  push(chunk, encoding) {
    return push(this, chunk, encoding, false);
  },
  unshift(chunk, encoding) {
    return push(this, chunk, encoding, true);
  },
  read(size) {
    const count = Number.parseInt(size, 10);
    if (count !== 0) {
      host.dismiss(this, 'end');
    }
    return read(this, Number.isNaN(count) ? undefined : count);
  },
  setEncoding(encoding) {
    this._readableState.decodeAs(encoding);
    return this;
  },
  on(name, listener) {
    EventEmitter.prototype.on.call(this, name, listener);
    const state = this._readableState;
    if (name === 'end' && !state.flowing && !state.pulled && !state.dataEmitted) {
      host.suspect(this, 'end', 'unread-stream', listener);
    } else if (name === 'data' && state.flowing !== false) {
      this.resume();
    } else if (name === 'readable' && !state.endEmitted && !state.pulled) {
      startPulling(this);
    }
    return this;
  },
  removeListener(name, listener) {
    EventEmitter.prototype.removeListener.call(this, name, listener);
    if (name === 'readable') {
      host.nextTick(chooseMode, this);
    }
    return this;
  },
  removeAllListeners(...names) {
    EventEmitter.prototype.removeAllListeners.apply(this, names);
    if (names[0] === 'readable' || names[0] === undefined) {
      host.nextTick(chooseMode, this);
    }
    return this;
  },
  resume() {
    const state = this._readableState;
    if (this.destroyed) {
      return this;
    }
    if (!state.flowing) {
      state.flowing = !state.pulled;
      if (!state.resuming) {
        state.resuming = true;
        host.nextTick(startFlowing, this);
      }
    }
    state.paused = false;
    return this;
  },
  pause() {
    const state = this._readableState;
    if (state.flowing !== false && !this.destroyed) {
      state.flowing = false;
      this.emit('pause');
    }
    state.paused = true;
    return this;
  },
  isPaused() {
    return Boolean(this._readableState.paused) || this._readableState.flowing === false;
  },
  pipe(destination, options) {
    return pipe(this, destination, options);
  },
  unpipe(destination) {
    return unpipe(this, destination);
  },
  wrap(old) {
    return require('node/stream/legacy').wrap(this, old);
  },
  iterator(options) {
    return require('node/stream/iteration').chunksOf(this, options);
  },
  [Symbol.asyncIterator]() {
    return require('node/stream/iteration').chunksOf(this);
  },
  get readable() {
    const state = this._readableState;
    return !state.disabled && !state.endEmitted && !this.destroyed && !lifeOf(this).errorEmitted;
  },
  set readable(value) {
    this._readableState.disabled = !value;
  },
  get readableAborted() {
    const { disabled, endEmitted } = this._readableState;
    return !disabled && !endEmitted && Boolean(this.destroyed || this.errored);
  },
});

const STATE_GETTERS = {
  readableBuffer: 'chunkList',
  readableDidRead: 'dataEmitted',
  readableEncoding: 'encoding',
  readableEnded: 'endEmitted',
  readableFlowing: 'flowing',
  readableHighWaterMark: 'highWaterMark',
  readableLength: 'length',
  readableObjectMode: 'objectMode',
};
for (const [name, field] of Object.entries(STATE_GETTERS)) {
  addAccessor(Readable.prototype, name, { get: (stream) => stream._readableState?.[field] });
}

Readable.prototype.addListener = Readable.prototype.on;
Readable.prototype.off = Readable.prototype.removeListener;
Readable.ReadableState = ReadBuffer;
Readable.wrap = (old, options) => new Readable({
  objectMode: old.readableObjectMode ?? old.objectMode ?? true,
  ...options,
  destroy(error, callback) {
    require('node/stream/finished').abandon(old, error);
    callback(error);
  },
}).wrap(old);
Readable.from = (source, options) => require('node/stream/from').streamOf(source, options);

// Gives `owner` methods that load their module when they are first called.
function addLazily(owner, moduleName, names) {
  for (const name of host.profile.oldStreams ? [] : names.split(' ')) {
    const { [name]: method } = {
      [name](...args) {
        return Reflect.apply(require(moduleName)[name], this, args);
      },
    };
    defineMember(owner, name, method, false);
  }
}

addLazily(Readable.prototype, 'node/stream/helpers',
  'map filter flatMap drop take forEach toArray some every find reduce');
addLazily(Readable.prototype, 'node/stream/compose', 'compose');
addLazily(Readable, 'node/stream/readable-web', 'toWeb fromWeb');
addDisposal(Readable.prototype, 'asyncDispose', async function dispose() {
  await require('node/stream/finished').disposeOf(this, this.readableEnded);
});

module.exports = { Readable, addReadableSide, beginReading, addLazily };
