// Streams of the oldest kind: emitters with no buffer, which only pause and resume when told to.

const EventEmitter = require('node/events');

/** Adds listeners, and gives the function that takes them off again.
 * @param {[any, string, Function][]} listeners each an emitter, an event and a listener */
function listenTo(listeners) {
  listeners.forEach(([emitter, name, listener]) => emitter.on(name, listener));
  return () => {
    listeners.forEach(([emitter, name, listener]) => emitter.removeListener(name, listener));
  };
}

/** @param {any} source @param {any} destination @returns {[any, string, Function][]} */
function endingListeners(source, destination) {
  let isOver = false;
  /** @param {string} method */
  const callOnce = (method) => () => {
    if (!isOver) {
      isOver = true;
      destination[method]?.();
    }
  };
  return [[source, 'end', callOnce('end')], [source, 'close', callOnce('destroy')]];
}

/** Stream.prototype.pipe.
 * @param {any} source @param {any} destination @param {{ end?: boolean }} [options] */
function pipe(source, destination, options) {
  /** @param {unknown} chunk */
  function onData(chunk) {
    if (destination.writable && destination.write(chunk) === false) {
      source.pause?.();
    }
  }
  function onDrain() {
    if (source.readable) {
      source.resume?.();
    }
  }
  /** @this {any} @param {unknown} error */
  function onError(error) {
    disconnect();
    if (EventEmitter.prototype.listenerCount.call(this, 'error') === 0) {
      this.emit('error', error);
    }
  }
  function disconnect() {
    stopListening();
    [source, destination].forEach((stream) => stream.removeListener('error', onError));
  }
  const ends = options?.end !== false && !destination._isStdio;
  const stopListening = listenTo([
    [source, 'data', onData],
    [destination, 'drain', onDrain],
    ...(ends ? endingListeners(source, destination) : []),
    [source, 'end', disconnect],
    [source, 'close', disconnect],
    [destination, 'close', disconnect],
  ]);
  [source, destination].forEach((stream) => listenFirst(stream, 'error', onError));
  destination.emit('pipe', source);
  return destination;
}

/** Older emitters cannot put a listener first.
 * @param {any} emitter @param {string} name @param {Function} listener */
function listenFirst(emitter, name, listener) {
  emitter[typeof emitter.prependListener === 'function' ? 'prependListener' : 'on'](name, listener);
}

/** readable.wrap(): lets a Readable buffer what an old stream emits.
 * @param {any} readable @param {any} old */
function wrap(readable, old) {
  let isPaused = false;
  /** @param {unknown} chunk */
  function onData(chunk) {
    if (!readable.push(chunk) && old.pause) {
      isPaused = true;
      old.pause();
    }
  }
  const { fail } = require('node/stream/lifecycle');
  listenTo([
    [old, 'data', onData],
    [old, 'end', () => readable.push(null)],
    [old, 'error', (/** @type {unknown} */ error) => fail(readable, error)],
    [old, 'close', () => readable.destroy()],
    [old, 'destroy', () => readable.destroy()],
  ]);
  readable._read = () => {
    if (isPaused && old.resume) {
      isPaused = false;
      old.resume();
    }
  };
  for (const name of Object.keys(old)) {
    if (typeof old[name] === 'function' && !(name in readable)) {
      readable[name] = old[name].bind(old);
    }
  }
  return readable;
}

module.exports = { pipe, wrap, listenTo, listenFirst };
