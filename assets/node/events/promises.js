// Where emitters meet promises: events.once, events.on and captureRejections.

const { Queue } = require('common/queue');
const { abortError, invalidType, requireSignal, requireType } = require('common/errors');

// Listens to an emitter or an EventTarget, and returns the function that stops it.
function listen(source, name, listener, once = false) {
  if (typeof source?.on === 'function') {
    source[once ? 'once' : 'on'](name, listener);
    return () => source.removeListener(name, listener);
  }
  if (typeof source?.addEventListener !== 'function') {
    throw invalidType('emitter', 'an instance of EventEmitter', source);
  }
  source.addEventListener(name, listener, { once });
  return () => source.removeEventListener(name, listener);
}

// The two ways in which a wait can fail: an 'error' event, and the signal.
function listenForFailure(source, name, signal, fail) {
  const stops = [];
  if (name !== 'error' && typeof source.on === 'function') {
    stops.push(listen(source, 'error', fail));
  }
  if (signal) {
    const abortWait = () => fail(abortError(signal));
    stops.push(listen(signal, 'abort', abortWait));
  }
  return stops;
}

function throwIfAborted(options) {
  requireType(options, 'options', 'object');
  const { signal } = options;
  requireSignal(signal);
  if (signal?.aborted) {
    throw abortError(signal);
  }
}

// An async function that returns a promise, because Node's is, and that costs two more ticks.
async function once(source, name, options = {}) {
  throwIfAborted(options);
  return new Promise((resolve, reject) => {
    const stops = [];
    function finish(settle, outcome) {
      stops.forEach((stop) => stop());
      settle(outcome);
    }
    const deliverEvent = (...args) => finish(resolve, args);
    host.listens(source, name);
    stops.push(listen(source, name, deliverEvent, true));
    const fail = (error) => finish(reject, error);
    stops.push(...listenForFailure(source, name, options.signal, fail));
  });
}

// Not an async generator, which would take more ticks for each event than Node does.
class EventIterator {
  #events = new Queue();
  #readers = [];
  #failures = [];
  #stops;
  #closed = false;

  constructor(source, name, { signal, close = [] }, convert) {
    const deliverEvent = (...args) => this.#deliver(convert(args));
    this.#stops = [
      listen(source, name, deliverEvent),
      ...listenForFailure(source, name, signal, (error) => this.throw(error)),
      ...close.map((each) => listen(source, each, () => this.return())),
    ];
  }

  #deliver(value) {
    if (this.#readers.length > 0) {
      this.#readers.shift().resolve({ value, done: false });
    } else {
      this.#events.push(value);
    }
  }

  next() {
    if (this.#events.length > 0) {
      return Promise.resolve({ value: this.#events.shift(), done: false });
    }
    if (this.#failures.length > 0) {
      return Promise.reject(this.#failures.shift());
    }
    if (this.#closed) {
      return this.return();
    }
    return new Promise((resolve, reject) => this.#readers.push({ resolve, reject }));
  }

  return() {
    const end = { value: undefined, done: true };
    this.#closed = true;
    this.#stops.splice(0).forEach((stop) => stop());
    this.#readers.splice(0).forEach((reader) => reader.resolve(end));
    return Promise.resolve(end);
  }

  throw(error) {
    if (this.#readers.length > 0) {
      this.#readers.shift().reject(error);
    } else {
      this.#failures.push(error);
    }
    this.return();
  }

  [Symbol.asyncIterator]() {
    return this;
  }
}

// `convert` is for the library: it makes an item out of an event's arguments.
function on(source, name, options = {}, convert = (args) => args) {
  throwIfAborted(options);
  return new EventIterator(source, name, options, convert);
}

// Emitters that are reporting a rejection. An 'error' listener that rejects must not loop.
const reporting = new WeakSet();

function reportRejection(emitter, error, name, args) {
  const handler = emitter[Symbol.for('nodejs.rejection')];
  if (typeof handler === 'function') {
    handler.call(emitter, error, name, ...args);
    return;
  }
  reporting.add(emitter);
  try {
    emitter.emit('error', error);
  } finally {
    reporting.delete(emitter);
  }
}

function captureRejection(emitter, result, name, args) {
  if (typeof result.then === 'function' && !reporting.has(emitter)) {
    result.then(undefined, function queueReport(error) {
      host.nextTick(reportRejection, emitter, error, name, args);
    });
  }
}

module.exports = { once, on, captureRejection };
