// What readable.map() is made of: calls that run ahead of the reader, and results kept in order.
// Each `await` here costs the microtask that it costs in Node, so none may be added or dropped.

const { AbortSignal } = require('common/abort');
const { abortError, outOfRange } = require('common/errors');

/** A result that gives the reader nothing. */
const SKIP = Symbol('skip');
const END = Symbol('end');

/** @typedef {{ concurrency?: number, highWaterMark?: number, signal?: any }} Options */

/** @param {unknown} given @param {string} name @param {number} least */
function countIn(given, name, least) {
  const count = Math.floor(Number(given));
  if (!Number.isInteger(count)) {
    throw outOfRange(`options.${name}`, 'an integer', count);
  }
  if (count < least) {
    throw outOfRange(`options.${name}`, `>= ${least} && <= ${Number.MAX_SAFE_INTEGER}`, count);
  }
  return count;
}

/** Where one side sleeps until the other has done something. */
class Bell {
  /** @type {((value?: unknown) => void) | undefined} */
  #wake;

  wait() {
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }

  ring() {
    this.#wake?.();
  }
}

class Mapping {
  /** @type {unknown[]} */
  #results = [];
  #running = 0;
  #isOver = false;
  #room = new Bell();
  #news = new Bell();
  #mostRunning;
  #mostResults;
  #signal;

  /** @param {Options | undefined} options */
  constructor(options) {
    this.#mostRunning = countIn(options?.concurrency ?? 1, 'concurrency', 1);
    const spare = countIn(options?.highWaterMark ?? this.#mostRunning - 1, 'highWaterMark', 0);
    this.#mostResults = this.#mostRunning + spare;
    this.#signal = AbortSignal.any(options?.signal ? [options.signal] : []);
  }

  get #hasRoom() {
    return this.#running < this.#mostRunning && this.#results.length < this.#mostResults;
  }

  #offerRoom() {
    if (!this.#isOver && this.#hasRoom) {
      this.#room.ring();
    }
  }

  #checkSignal() {
    if (this.#signal.aborted) {
      throw abortError();
    }
  }

  /** @param {Promise<unknown>} result */
  #add(result) {
    const callFinished = () => {
      this.#running--;
      this.#offerRoom();
    };
    const callFailed = () => {
      this.#isOver = true;
    };
    this.#running++;
    host.react(result, callFinished, callFailed);
    this.#results.push(result);
    this.#news.ring();
  }

  /** @param {Function} convert @param {unknown} chunk */
  #call(convert, chunk) {
    try {
      return Promise.resolve(convert(chunk, { signal: this.#signal }));
    } catch (error) {
      return Promise.reject(error);
    }
  }

  /** @param {AsyncIterable<unknown>} stream @param {Function} convert */
  async #feed(stream, convert) {
    try {
      for await (const chunk of stream) {
        if (this.#isOver) {
          return;
        }
        this.#checkSignal();
        this.#add(this.#call(convert, chunk));
        if (!this.#isOver && !this.#hasRoom) {
          await this.#room.wait();
        }
      }
      this.#results.push(END);
    } catch (error) {
      this.#add(Promise.reject(error));
    } finally {
      this.#isOver = true;
      this.#news.ring();
    }
  }

  /** @param {AsyncIterable<unknown>} stream @param {Function} convert */
  async* resultsOf(stream, convert) {
    this.#feed(stream, convert);
    try {
      for (;;) {
        if (this.#results.length === 0) {
          await this.#news.wait();
          continue;
        }
        const result = await this.#results[0];
        if (result === END) {
          return;
        }
        this.#checkSignal();
        if (result !== SKIP) {
          yield result;
        }
        this.#results.shift();
        this.#offerRoom();
      }
    } finally {
      this.#isOver = true;
      this.#room.ring();
    }
  }
}

module.exports = { Mapping, SKIP };
