// WritableStream, with its controller and its writer.

const { completeGlobals } = require('common/names');
const { insides, insideOf, wrap, showAs } = require('common/streams/insides');
const { after, promising, promisingChunks } = require('common/streams/promises');
const { ChunkQueue } = require('common/streams/queue');
const { refusal, refused } = require('common/streams/refusals');
const { Sink } = require('common/streams/sink');

class WritableStreamDefaultController {
  constructor() {
    throw new TypeError('Illegal constructor');
  }

  get signal() {
    return insideOf(this).aborter.signal;
  }

  /** @param {unknown} error */
  error(error) {
    insideOf(this).fail(error);
  }
}

class WritableStreamDefaultWriter {
  /** @type {WritableStream | undefined} */
  #stream;
  #ready;
  #closed;

  /** @param {WritableStream} stream */
  constructor(stream) {
    const sink = insideOf(stream);
    sink.lock('WritableStream.getWriter');
    this.#stream = stream;
    this.#ready = sink.ready;
    this.#closed = sink.closed;
  }

  static {
    showAs(this, (/** @type {WritableStreamDefaultWriter} */ writer) => ({
      stream: writer.#stream,
      close: writer.closed,
      ready: writer.ready,
      desiredSize: writer.desiredSize,
    }));
  }

  get ready() {
    return this.#ready.promise;
  }

  get closed() {
    return this.#closed.promise;
  }

  get desiredSize() {
    if (!this.#stream) {
      throw refusal('sizeReleased');
    }
    return insideOf(this.#stream).desiredSize;
  }

  /** @param {unknown} chunk */
  write(chunk) {
    return this.#stream
      ? insideOf(this.#stream).write(chunk)
      : refused('writeReleased', 'WritableStreamDefaultWriter.write');
  }

  close() {
    const call = 'WritableStreamDefaultWriter.close';
    return this.#stream ? insideOf(this.#stream).close(call) : refused('closeReleased', call);
  }

  /** @param {unknown} reason */
  abort(reason) {
    return this.#stream
      ? insideOf(this.#stream).abort(reason)
      : refused('abortReleased', 'WritableStreamDefaultWriter.abort');
  }

  releaseLock() {
    if (this.#stream) {
      insideOf(this.#stream).unlock();
      this.#stream = undefined;
    }
  }
}

class WritableStream {
  /** @param {any} given @param {object} [strategy] */
  constructor(given = {}, strategy = undefined) {
    const write = promisingChunks(given, 'write');
    const sink = new Sink({
      /** @param {unknown} chunk @param {Action} done @param {Function} fail */
      write: (chunk, done, fail) => after(write(chunk, controller), done, fail),
      close: promising(given, 'close'),
      abort: promising(given, 'abort'),
    }, new ChunkQueue(strategy, 1));
    const controller = wrap(WritableStreamDefaultController, sink);
    insides.set(this, sink);
    sink.start(given.start?.(controller));
  }

  get locked() {
    return insideOf(this).isLocked;
  }

  getWriter() {
    return new WritableStreamDefaultWriter(this);
  }

  close() {
    const call = 'WritableStream.close';
    return insideOf(this).isLocked ? refused('closeLocked', call) : insideOf(this).close(call);
  }

  /** @param {unknown} reason */
  abort(reason) {
    const sink = insideOf(this);
    return sink.isLocked ? refused('abortLocked', 'WritableStream.abort') : sink.abort(reason);
  }
}

showAs(WritableStream, (/** @type {WritableStream} */ stream) => {
  const { isLocked, state } = insideOf(stream);
  return { locked: isLocked, state };
});

module.exports = completeGlobals({
  WritableStream, WritableStreamDefaultController, WritableStreamDefaultWriter,
});
