// What is inside a ReadableStream: its state, its queue, and when it asks for more.

const { Latch, after, startPromise } = require('common/streams/promises');
const { refusal } = require('common/streams/refusals');

/**
 * @typedef {object} ReadRequest
 * @property {(chunk: any) => void} chunk
 * @property {() => void} close
 * @property {(error: unknown) => void} fail
 *
 * @typedef {object} Producer
 * @property {(done: Action, fail: (error: unknown) => void) => void} pull
 * @property {(reason: unknown) => Promise<unknown>} cancel
 */

class Source {
  state = 'readable';
  /** @type {unknown} */
  error;
  isDisturbed = false;
  isLocked = false;
  /** The host's own streams of bytes could be read into a buffer of the program's. */
  hasBytes = false;
  /** That of the latest reader. */
  closed = new Latch();
  /** For the stream itself, whoever is reading. */
  ended = new Latch();
  /** @type {ReadRequest[]} */
  requests = [];
  #queue;
  #producer;
  #isClosing = false;
  #hasStarted = false;
  #isPulling = false;
  #pullsAgain = false;

  /** @param {Producer} producer @param {any} queue */
  constructor(producer, queue) {
    this.#producer = producer;
    this.#queue = queue;
  }

  /** @param {unknown} [result] of the producer's `start` */
  start(result) {
    const readableStarted = () => {
      this.#hasStarted = true;
      this.pullIfWanted();
    };
    after(startPromise(result), readableStarted, this.fail);
    return this;
  }

  get isOpen() {
    return this.state === 'readable' && !this.#isClosing;
  }

  get hasChunks() {
    return this.state === 'readable' && !this.#queue.isEmpty;
  }

  get wantsMore() {
    return this.isOpen && this.#hasStarted && (this.requests.length > 0 || this.#queue.room > 0);
  }

  get desiredSize() {
    if (this.state === 'errored') {
      return null;
    }
    return this.state === 'closed' ? 0 : this.#queue.room;
  }

  pullIfWanted() {
    if (!this.wantsMore) {
      return;
    }
    if (this.#isPulling) {
      this.#pullsAgain = true;
      return;
    }
    const pullFinished = () => {
      this.#isPulling = false;
      if (this.#pullsAgain) {
        this.#pullsAgain = false;
        this.pullIfWanted();
      }
    };
    this.#isPulling = true;
    this.#producer.pull(pullFinished, this.fail);
  }

  /** @param {unknown} chunk */
  enqueue(chunk) {
    if (!this.isOpen) {
      return;
    }
    if (this.requests.length > 0) {
      this.requests.shift()?.chunk(chunk);
    } else {
      try {
        this.#queue.add(chunk, this.#queue.sizeOf(chunk));
      } catch (error) {
        this.fail(error);
        throw error;
      }
    }
    this.pullIfWanted();
  }

  /** It stays readable until its queue is empty. */
  close() {
    if (this.isOpen) {
      this.#isClosing = true;
      this.#closeIfSpent();
    }
  }

  #closeIfSpent() {
    if (this.#isClosing && this.#queue.isEmpty) {
      this.state = 'closed';
      this.ended.open();
      if (this.isLocked) {
        this.closed.open();
      }
      this.requests.splice(0).forEach((request) => request.close());
    }
  }

  /** @param {unknown} error */
  fail = (error) => {
    if (this.state === 'readable') {
      this.#queue.clear();
      this.state = 'errored';
      this.error = error;
      this.ended.fail(error);
      if (this.isLocked) {
        this.closed.fail(error);
      }
      this.requests.splice(0).forEach((request) => request.fail(error));
    }
  };

  /** @param {unknown} reason */
  cancel(reason) {
    this.isDisturbed = true;
    if (this.state !== 'readable') {
      return this.state === 'closed' ? Promise.resolve() : Promise.reject(this.error);
    }
    this.#isClosing = true;
    this.#queue.clear();
    this.#closeIfSpent();
    return after(this.#producer.cancel(reason), function cancelFinished() {});
  }

  /** The next chunk of the queue, without asking for another. */
  take() {
    const chunk = this.#queue.take();
    this.#closeIfSpent();
    return chunk;
  }

  /** @param {ReadRequest} request */
  read(request) {
    this.isDisturbed = true;
    if (this.state === 'closed') {
      request.close();
    } else if (this.state === 'errored') {
      request.fail(this.error);
    } else if (this.hasChunks) {
      const chunk = this.take();
      this.pullIfWanted();
      request.chunk(chunk);
    } else {
      this.requests.push(request);
      this.pullIfWanted();
    }
  }

  /** @param {string} [call] that wants it */
  lock(call) {
    if (this.isLocked) {
      throw refusal('secondReader', call);
    }
    this.isLocked = true;
    this.closed = new Latch();
    if (this.state === 'closed') {
      this.closed.open();
    } else if (this.state === 'errored') {
      this.closed.fail(this.error);
    }
  }

  unlock() {
    this.isLocked = false;
    this.closed.fail(refusal('readerReleased'));
    this.requests.splice(0).forEach((request) => request.fail(refusal('readInterrupted')));
  }
}

module.exports = { Source };
