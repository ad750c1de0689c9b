// A ReadableStream as an async iterable. A call waits for the one before it, unless that has had
// its answer.

const { after, chain, adopt } = require('common/streams/promises');

const { inBrowser, leanStreams } = host.profile;

/** @typedef {(value: unknown, done: boolean) => object} MakeResult */

class ChunkIterator {
  #source;
  #cancels;
  #resultOf;
  #isDone = false;
  /** @type {Promise<unknown> | undefined} */
  #latest;
  #hasBegun = false;

  /** @param {any} source @param {boolean} cancels @param {MakeResult} resultOf */
  constructor(source, cancels, resultOf) {
    source.lock('ReadableStream.values');
    this.#source = source;
    this.#cancels = cancels;
    this.#resultOf = resultOf;
  }

  #release() {
    this.#isDone = true;
    this.#source.unlock();
  }

  #read() {
    const { promise, resolve, reject } = Promise.withResolvers();
    /** @param {(outcome: any) => void} settle @param {unknown} outcome */
    const answer = (settle, outcome) => {
      this.#latest = inBrowser ? this.#latest : undefined;
      settle(outcome);
    };
    this.#source.read({
      chunk: (/** @type {unknown} */ chunk) => answer(resolve, this.#resultOf(chunk, false)),
      close: () => {
        this.#release();
        answer(resolve, { done: true, value: undefined });
      },
      fail: (/** @type {unknown} */ error) => {
        this.#release();
        answer(reject, error);
      },
    });
    return promise;
  }

  #nextChunk() {
    if (this.#isDone) {
      return Promise.resolve({ done: true, value: undefined });
    }
    /** @param {unknown} result */
    const chunkRead = (result) => {
      this.#latest = undefined;
      return result;
    };
    return inBrowser ? after(this.#read(), chunkRead) : this.#read();
  }

  /** @param {() => Promise<unknown>} step */
  #inTurn(step) {
    this.#hasBegun = true;
    this.#latest = this.#latest ? chain(this.#latest, step) : step();
    return this.#latest;
  }

  next() {
    if (!inBrowser && !this.#hasBegun) {
      this.#latest = Promise.resolve();
    }
    if (leanStreams && !this.#latest && !this.#isDone && this.#source.hasChunks) {
      return this.#read();
    }
    const readChunk = () => this.#nextChunk();
    return this.#inTurn(readChunk);
  }

  /** @param {unknown} value */
  #leave(value) {
    const leftStream = () => ({ done: true, value });
    if (this.#isDone) {
      return Promise.resolve(leftStream());
    }
    const cancelled = this.#cancels && this.#source.cancel(value);
    this.#release();
    if (!cancelled) {
      return Promise.resolve(leftStream());
    }
    return inBrowser ? adopt(cancelled) : after(cancelled, leftStream);
  }

  /** @param {unknown} value */
  return(value) {
    const leaveStream = () => this.#leave(value);
    const leftStream = () => ({ done: true, value });
    const left = this.#inTurn(leaveStream);
    return inBrowser ? after(left, leftStream) : left;
  }

  [Symbol.asyncIterator]() {
    return this;
  }
}

module.exports = { ChunkIterator };
