// ReadableStream, with its controller and its reader.

const { defineMember } = require('common/members');
const { completeGlobals } = require('common/names');
const { invalidType, requireSignal } = require('common/errors');
const { insides, insideOf, wrap, showAs } = require('common/streams/insides');
const { after, promising, promisingChunks, ignoreRejection } = require('common/streams/promises');
const { ChunkQueue } = require('common/streams/queue');
const { refusal, refused } = require('common/streams/refusals');
const { Source } = require('common/streams/source');

const { inBrowser, leanStreams } = host.profile;

/** The order of the members shows when it is printed.
 * @param {unknown} value @param {boolean} done */
function readResult(value, done) {
  return inBrowser || leanStreams ? { done, value } : { value, done };
}

class ReadableStreamDefaultController {
  constructor() {
    throw new TypeError('Illegal constructor');
  }

  get desiredSize() {
    return insideOf(this).desiredSize;
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    if (!insideOf(this).isOpen) {
      throw refusal('enqueueClosed', 'ReadableStreamDefaultController.enqueue');
    }
    insideOf(this).enqueue(chunk);
  }

  close() {
    if (!insideOf(this).isOpen) {
      throw refusal('closeReadableTwice', 'ReadableStreamDefaultController.close');
    }
    insideOf(this).close();
  }

  /** @param {unknown} error */
  error(error) {
    insideOf(this).fail(error);
  }
}

class ReadableStreamDefaultReader {
  /** @type {ReadableStream | undefined} */
  #stream;
  #closed;

  /** @param {ReadableStream} stream */
  constructor(stream) {
    insideOf(stream).lock('ReadableStream.getReader');
    this.#stream = stream;
    this.#closed = insideOf(stream).closed;
  }

  static {
    showAs(this, (/** @type {ReadableStreamDefaultReader} */ reader) => ({
      stream: reader.#stream,
      readRequests: reader.#stream ? insideOf(reader.#stream).requests.length : 0,
      close: reader.closed,
    }));
  }

  get closed() {
    return this.#closed.promise;
  }

  read() {
    if (!this.#stream) {
      return refused('readReleased', 'ReadableStreamDefaultReader.read');
    }
    const { promise, resolve, reject } = Promise.withResolvers();
    insideOf(this.#stream).read({
      chunk: (/** @type {unknown} */ chunk) => resolve(readResult(chunk, false)),
      close: () => resolve(readResult(undefined, true)),
      fail: reject,
    });
    return promise;
  }

  /** @param {unknown} reason */
  cancel(reason) {
    return this.#stream
      ? insideOf(this.#stream).cancel(reason)
      : refused('cancelReleased', 'ReadableStreamDefaultReader.cancel');
  }

  releaseLock() {
    if (this.#stream) {
      insideOf(this.#stream).unlock();
      this.#stream = undefined;
    }
  }
}

/** @param {ReadableStream} stream @param {any} writable @param {any} options
 * @param {string} method */
function startPipe(stream, writable, options, method) {
  if (!(writable instanceof require('common/streams/writable').WritableStream)) {
    throw invalidType('transform.writable', 'an instance of WritableStream', writable);
  }
  requireSignal(options?.signal);
  if (insideOf(stream).isLocked) {
    throw refusal('pipeLocked', `ReadableStream.${method}`);
  }
  if (insideOf(writable).isLocked) {
    throw refusal(`${method}Locked`, `ReadableStream.${method}`);
  }
  const { pipe } = require('common/streams/pipe');
  return pipe(insideOf(stream), insideOf(writable), options ?? Object.create(null));
}

class ReadableStream {
  /** @param {any} given @param {object} [strategy] */
  constructor(given = {}, strategy = undefined) {
    if (given.type !== undefined) {
      host.notModelled(`ReadableStream({ type: '${given.type}' })`);
    }
    const pull = promisingChunks(given, 'pull');
    const source = new Source({
      /** @param {Action} done @param {Function} fail */
      pull: (done, fail) => after(pull(controller), done, fail),
      cancel: promising(given, 'cancel'),
    }, new ChunkQueue(strategy, 1));
    const controller = wrap(ReadableStreamDefaultController, source);
    insides.set(this, source);
    source.start(given.start?.(controller));
  }

  get locked() {
    return insideOf(this).isLocked;
  }

  /** @param {unknown} reason */
  cancel(reason) {
    const source = insideOf(this);
    const call = 'ReadableStream.cancel';
    return source.isLocked ? refused('cancelLocked', call) : source.cancel(reason);
  }

  /** @param {{ mode?: string }} [options] */
  getReader(options) {
    if (options?.mode !== undefined) {
      host.notModelled(`getReader({ mode: '${options.mode}' })`);
    }
    return new ReadableStreamDefaultReader(this);
  }

  /** @param {unknown} writable @param {object} [options] */
  pipeTo(writable, options) {
    try {
      return startPipe(this, writable, options, 'pipeTo');
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** @param {{ readable: unknown, writable: unknown }} pair @param {object} [options] */
  pipeThrough(pair, options) {
    const readable = pair?.readable;
    if (!(readable instanceof ReadableStream)) {
      throw invalidType('transform.readable', 'an instance of ReadableStream', readable);
    }
    const piped = startPipe(this, pair.writable, options, 'pipeThrough');
    after(piped, function pipeFinished() {}, ignoreRejection);
    return readable;
  }

  tee() {
    return require('common/streams/tee').tee(insideOf(this)).map(readableOf);
  }

  /** @param {{ preventCancel?: boolean }} [options] */
  values(options) {
    const cancels = !options?.preventCancel;
    const { ChunkIterator } = require('common/streams/iteration');
    return new ChunkIterator(insideOf(this), cancels, readResult);
  }
}

/** @param {unknown} source @returns {ReadableStream} */
function readableOf(source) {
  return wrap(ReadableStream, source);
}

/** @param {unknown} iterable */
function from(iterable) {
  return readableOf(require('common/streams/from').sourceFrom(iterable));
}

const { prototype } = ReadableStream;
defineMember(prototype, Symbol.asyncIterator, prototype.values, false);
if (host.recorded('ReadableStream', 'from')) {
  defineMember(ReadableStream, 'from', from);
}
showAs(ReadableStreamDefaultController, () => ({}));
showAs(ReadableStream, (/** @type {ReadableStream} */ stream) => {
  const { isLocked, state, hasBytes } = insideOf(stream);
  return { locked: isLocked, state, supportsBYOB: hasBytes };
});

module.exports = completeGlobals({
  ReadableStream, ReadableStreamDefaultController, ReadableStreamDefaultReader, readableOf,
});
