// What is inside a WritableStream. It gives its consumer one thing to do at a time, and an error
// has to wait for that to end: until then the state is 'erroring'.

const { Queue } = require('common/queue');
const { Latch, after, startPromise } = require('common/streams/promises');
const { refusal, refused } = require('common/streams/refusals');

/**
 * @typedef {PromiseWithResolvers<unknown>} Request
 *
 * @typedef {object} Consumer
 * @property {(chunk: any, done: Action, fail: (error: unknown) => void) => void} write
 * @property {() => Promise<unknown>} close
 * @property {(reason: unknown) => Promise<unknown>} abort
 */

class Sink {
  state = 'writable';
  /** @type {unknown} */
  error;
  isLocked = false;
  isFull;
  /** For the stream itself, whoever is writing. */
  ended = new Latch();
  /** These two are the latest writer's. */
  ready = new Latch();
  closed = new Latch();
  /** @type {Action | undefined} Called at once when it stops being full. */
  onRoom;
  aborter = new (require('common/abort').AbortController)();
  #queue;
  #consumer;
  #isBusy = true;
  #writes = new Queue();
  /** @type {Request | undefined} */
  #closing;
  /** @type {(Request & { reason: unknown, isLate: boolean }) | undefined} */
  #aborting;

  /** @param {Consumer} consumer @param {any} queue */
  constructor(consumer, queue) {
    this.#consumer = consumer;
    this.#queue = queue;
    this.isFull = queue.room <= 0;
  }

  /** @param {unknown} result of the consumer's `start` */
  start(result) {
    const writableStarted = () => this.#goOn();
    /** @param {unknown} error */
    const startFailed = (error) => this.#goOnAfter(error);
    after(startPromise(result), writableStarted, startFailed);
    return this;
  }

  get isClosing() {
    return this.#closing !== undefined;
  }

  get isOpen() {
    return this.state === 'writable' && !this.isClosing;
  }

  get desiredSize() {
    if (this.state === 'closed') {
      return 0;
    }
    return this.state === 'writable' ? this.#queue.room : null;
  }

  #goOn() {
    this.#isBusy = false;
    this.#advance();
  }

  /** @param {unknown} error */
  #goOnAfter(error) {
    this.fail(error);
    this.#goOn();
  }

  #advance() {
    if (this.#isBusy) {
      return;
    }
    if (this.state === 'erroring') {
      this.#finishFailing();
    } else if (!this.#queue.isEmpty) {
      this.#writeFirst();
    } else if (this.#closing) {
      this.#finishClosing(this.#closing);
    }
  }

  #checkRoom() {
    const isFull = this.#queue.room <= 0;
    if (!this.isOpen || isFull === this.isFull) {
      return;
    }
    this.isFull = isFull;
    if (this.isLocked && isFull) {
      this.ready.reset();
    } else if (this.isLocked) {
      this.ready.open();
      this.onRoom?.();
    }
  }

  #writeFirst() {
    const writeFinished = () => {
      this.#writes.shift()?.resolve(undefined);
      this.#queue.take();
      this.#isBusy = false;
      this.#checkRoom();
      this.#advance();
    };
    /** @param {unknown} error */
    const writeFailed = (error) => {
      this.#writes.shift()?.reject(error);
      this.#goOnAfter(error);
    };
    this.#isBusy = true;
    this.#consumer.write(this.#queue.first, writeFinished, writeFailed);
  }

  /** @param {Request} request */
  #finishClosing(request) {
    const closeFinished = () => {
      request.resolve(undefined);
      this.#aborting?.resolve(undefined);
      this.#closing = undefined;
      this.state = 'closed';
      if (this.isLocked) {
        this.closed.open();
      }
      this.ended.open();
    };
    /** @param {unknown} error */
    const closeFailed = (error) => {
      request.reject(error);
      this.#aborting?.reject(error);
      this.#closing = undefined;
      this.#aborting = undefined;
      this.#goOnAfter(error);
    };
    this.#isBusy = true;
    after(this.#consumer.close(), closeFinished, closeFailed);
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.state === 'writable') {
      this.state = 'erroring';
      this.error = error;
      if (this.isLocked) {
        this.ready.fail(error);
      }
      this.#advance();
    }
  }

  #finishFailing() {
    const request = this.#aborting;
    this.state = 'errored';
    this.#isBusy = true;
    this.#queue.clear();
    for (const write of this.#writes.takeAll()) {
      write.reject(this.error);
    }
    if (!request || request.isLate) {
      request?.reject(this.error);
      this.#announceFailure();
      return;
    }
    const abortFinished = () => {
      request.resolve(undefined);
      this.#announceFailure();
    };
    /** @param {unknown} error */
    const abortFailed = (error) => {
      request.reject(error);
      this.#announceFailure();
    };
    after(this.#consumer.abort(request.reason), abortFinished, abortFailed);
  }

  #announceFailure() {
    this.#closing?.reject(this.error);
    this.#closing = undefined;
    this.ended.fail(this.error);
    if (this.isLocked) {
      this.closed.fail(this.error);
    }
  }

  /** @param {unknown} chunk */
  write(chunk) {
    let size = 1;
    try {
      size = this.#queue.sizeOf(chunk);
    } catch (error) {
      this.fail(error);
    }
    if (this.state === 'closed' || (this.isClosing && this.state !== 'errored')) {
      return refused(this.isClosing ? 'writeClosing' : 'writeClosed');
    }
    if (this.state !== 'writable') {
      return Promise.reject(this.error);
    }
    const request = Promise.withResolvers();
    this.#writes.push(request);
    this.#queue.add(chunk, size);
    this.#checkRoom();
    this.#advance();
    return request.promise;
  }

  /** @param {string} [call] that asks for it */
  close(call) {
    if (this.isClosing) {
      return refused('closeWritableTwice', call);
    }
    if (this.state === 'closed' || this.state === 'errored') {
      return refused('closeClosed');
    }
    const request = Promise.withResolvers();
    this.#closing = request;
    if (this.isLocked && this.isFull && this.state === 'writable') {
      this.ready.open();
    }
    this.#advance();
    return request.promise;
  }

  /** @param {unknown} reason */
  abort(reason) {
    if (this.state === 'closed' || this.state === 'errored') {
      return Promise.resolve();
    }
    this.aborter.abort(reason);
    this.#aborting ??= { ...Promise.withResolvers(), reason, isLate: this.state === 'erroring' };
    this.fail(reason);
    return this.#aborting.promise;
  }

  /** @param {string} [call] that wants it */
  lock(call) {
    if (this.isLocked) {
      throw refusal('secondWriter', call);
    }
    this.isLocked = true;
    this.ready = new Latch();
    this.closed = new Latch();
    if (this.state === 'erroring' || this.state === 'errored') {
      this.ready.fail(this.error);
    } else if (!this.isOpen || !this.isFull) {
      this.ready.open();
    }
    if (this.state === 'closed') {
      this.closed.open();
    } else if (this.state === 'errored') {
      this.closed.fail(this.error);
    }
  }

  unlock() {
    const error = refusal('writerReleased');
    this.isLocked = false;
    this.onRoom = undefined;
    this.ready.fail(error);
    this.closed.fail(error);
  }
}

module.exports = { Sink };
