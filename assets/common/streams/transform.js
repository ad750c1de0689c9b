// TransformStream: a writable side that holds each chunk back until the readable side wants one.

const { completeGlobals } = require('common/names');
const { insides, insideOf, wrap, showAs } = require('common/streams/insides');
const { after, chain, adopt, resolveWith, promising, promisingChunks } =
  require('common/streams/promises');
const { ChunkQueue } = require('common/streams/queue');
const { readableOf } = require('common/streams/readable');
const { refusal } = require('common/streams/refusals');
const { Sink } = require('common/streams/sink');
const { Source } = require('common/streams/source');
const { WritableStream } = require('common/streams/writable');

const { inBrowser, leanStreams } = host.profile;

class Transformer {
  isBlocked = true;
  #change = Promise.withResolvers();
  /** @type {Promise<unknown> | undefined} Whichever side ends it first decides for both. */
  #ending;
  #transform;
  #flush;
  #cancel;

  /** @param {any} given @param {any} inputQueue @param {any} outputQueue */
  constructor(given, inputQueue, outputQueue) {
    const passOn = { transform: (/** @type {unknown} */ chunk) => this.enqueue(chunk) };
    this.#transform = promisingChunks(given.transform ? given : passOn, 'transform');
    this.#flush = promising(given, 'flush');
    this.#cancel = promising(given, 'cancel');
    this.controller = wrap(TransformStreamDefaultController, this);
    const started = Promise.withResolvers();
    this.sink = new Sink(this, inputQueue).start(started.promise);
    this.source = new Source(this, outputQueue).start(started.promise);
    this.writable = wrap(WritableStream, this.sink);
    this.readable = readableOf(this.source);
    const result = given.start?.(this.controller);
    resolveWith(started, inBrowser ? Promise.resolve(result) : result);
  }

  /** @param {boolean} isBlocked */
  #setBlocked(isBlocked) {
    if (isBlocked !== this.isBlocked) {
      this.#change.resolve(undefined);
      this.#change = Promise.withResolvers();
      this.isBlocked = isBlocked;
    }
  }

  /** @param {unknown} error */
  failInput(error) {
    this.sink.fail(error);
    this.#setBlocked(false);
  }

  /** @param {unknown} error */
  fail(error) {
    this.source.fail(error);
    this.failInput(error);
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    if (!this.source.isOpen) {
      throw refusal('enqueueTerminated', 'TransformStreamDefaultController.enqueue');
    }
    try {
      this.source.enqueue(chunk);
    } catch (error) {
      this.failInput(error);
      throw error;
    }
    if (!this.source.wantsMore) {
      this.#setBlocked(true);
    }
  }

  /** @param {Action} done */
  pull(done) {
    this.#setBlocked(false);
    after(this.#change.promise, done);
  }

  /** @param {unknown} chunk */
  #perform(chunk) {
    /** @param {unknown} error */
    const transformFailed = (error) => {
      this.fail(error);
      throw error;
    };
    if (this.sink.state === 'erroring') {
      if (inBrowser || leanStreams) {
        return Promise.reject(this.sink.error);
      }
      throw this.sink.error;
    }
    if (this.#ending) {
      return Promise.resolve();
    }
    const result = this.#transform(chunk, this.controller);
    return after(result, function transformFinished() {}, transformFailed);
  }

  /** @param {unknown} chunk @param {Action} done @param {(error: unknown) => void} fail */
  write(chunk, done, fail) {
    if (!this.isBlocked) {
      after(this.#perform(chunk), done, fail);
    } else if (leanStreams) {
      const transformChunk = () => {
        after(this.#perform(chunk), done, fail);
      };
      after(this.#change.promise, transformChunk);
    } else {
      const transformChunk = () => this.#perform(chunk);
      after(chain(this.#change.promise, transformChunk), done, fail);
    }
  }

  /**
   * Calls the transformer's last method, and then ends the other side.
   * @param {() => Promise<unknown>} lastCall @param {any} otherSide
   * @param {Action} end @param {(error: unknown) => void} fail
   */
  #endWith(lastCall, otherSide, end, fail) {
    function transformEnded() {
      if (otherSide.state === 'errored') {
        throw otherSide.error;
      }
      end();
    }
    /** @param {unknown} error */
    function transformFailed(error) {
      fail(error);
      throw error;
    }
    this.#ending ??= after(lastCall(), transformEnded, transformFailed);
    return this.#ending;
  }

  close() {
    const flush = () => this.#flush(this.controller);
    const fail = inBrowser ? this.fail.bind(this) : this.source.fail;
    return this.#endWith(flush, this.source, () => this.source.close(), fail);
  }

  // Chromium does not call a transformer's `cancel`, so there these two take no time.

  /** @param {unknown} reason */
  abort(reason) {
    if (inBrowser) {
      return Promise.resolve(this.fail(reason));
    }
    const { fail } = this.source;
    return adopt(this.#endWith(() => this.#cancel(reason), this.source, () => fail(reason), fail));
  }

  /** @param {unknown} reason */
  cancel(reason) {
    if (inBrowser) {
      return Promise.resolve(this.failInput(reason));
    }
    const fail = this.failInput.bind(this);
    return this.#endWith(() => this.#cancel(reason), this.sink, () => fail(reason), fail);
  }
}

class TransformStreamDefaultController {
  constructor() {
    throw new TypeError('Illegal constructor');
  }

  get desiredSize() {
    return insideOf(this).source.desiredSize;
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    insideOf(this).enqueue(chunk);
  }

  /** @param {unknown} error */
  error(error) {
    insideOf(this).fail(error);
  }

  terminate() {
    insideOf(this).source.close();
    insideOf(this).failInput(refusal('terminated'));
  }
}

class TransformStream {
  /** @param {object} given @param {object} [inputStrategy] @param {object} [outputStrategy] */
  constructor(given = {}, inputStrategy = undefined, outputStrategy = undefined) {
    const input = new ChunkQueue(inputStrategy, 1);
    insides.set(this, new Transformer(given, input, new ChunkQueue(outputStrategy, 0)));
  }

  get readable() {
    return insideOf(this).readable;
  }

  get writable() {
    return insideOf(this).writable;
  }
}

showAs(TransformStream, (/** @type {TransformStream} */ stream) => {
  const { readable, writable, isBlocked } = insideOf(stream);
  return { readable, writable, backpressure: isBlocked };
});

module.exports = completeGlobals({ TransformStream, TransformStreamDefaultController });
