// The body of a response that fetch gets from the program's own server, as it arrives.

const { joinBytes } = require('common/blob');

/** @param {any} message @returns {any} */
function decompressed(message) {
  const isPacked = /^(x-gzip|gzip|deflate)$/i.test(message.headers['content-encoding'] ?? '');
  return isPacked ? message.pipe(require('node/zlib').createUnzip()) : message;
}

/** fetch has an HTTP client of its own, with its own error for a connection that just ends.
 * @param {any} cause as `http` gives it */
function causeForFetch(cause) {
  if (cause.code !== 'ECONNRESET' || cause.syscall) {
    return cause;
  }
  const details = { name: 'SocketError', code: 'UND_ERR_SOCKET' };
  return Object.assign(new Error('other side closed'), details);
}

/** It keeps every chunk, since each clone of the response reads them all. */
class Download {
  /** @type {Uint8Array[]} */
  #chunks = [];
  /** @type {{ error?: unknown } | undefined} */
  #outcome;
  /** @type {Action[]} */
  #waiting = [];
  #message;

  /** @param {any} message @param {any} signal */
  constructor(message, signal) {
    this.#message = message;
    const input = decompressed(message);
    input.on('data', (/** @type {Uint8Array} */ chunk) => {
      this.#chunks.push(new Uint8Array(chunk));
      this.#announce();
    });
    input.on('end', () => this.#end({}));
    for (const stream of new Set([message, input])) {
      stream.on('error', (/** @type {unknown} */ cause) => {
        this.#end({ error: new TypeError('terminated', { cause: causeForFetch(cause) }) });
      });
    }
    if (signal) {
      require('common/abort').whenAborted(signal, () => this.#end({ error: signal.reason }));
    }
  }

  #announce() {
    this.#waiting.splice(0).forEach((resume) => resume());
  }

  /** @param {{ error?: unknown }} outcome */
  #end(outcome) {
    this.#outcome ??= outcome;
    this.#announce();
  }

  /** Node's own reading of the body takes a tick at the least.
   * @param {(bytes: Uint8Array) => void} deliver @param {Function} fail */
  whole(deliver, fail) {
    const readBody = () => {
      if (!this.#outcome) {
        this.#waiting.push(readBody);
      } else if (Object.hasOwn(this.#outcome, 'error')) {
        fail(this.#outcome.error);
      } else {
        deliver(joinBytes(this.#chunks));
      }
    };
    host.nextTick(readBody);
  }

  open() {
    let taken = 0;
    /** @param {any} source @param {Action} done */
    const pull = (source, done) => {
      if (this.#outcome && Object.hasOwn(this.#outcome, 'error')) {
        source.fail(this.#outcome.error);
      } else if (taken < this.#chunks.length) {
        // Node reads all that has come, so chunks that arrived together are one.
        const arrived = this.#chunks.slice(taken);
        taken = this.#chunks.length;
        source.enqueue(joinBytes(arrived));
        host.queueMicrotask(done);
      } else if (this.#outcome) {
        source.close();
      } else {
        const readBody = () => pull(source, done);
        this.#waiting.push(() => host.nextTick(readBody));
      }
    };
    return require('common/streams/bytes').byteStream(pull, () => this.#message.destroy());
  }
}

module.exports = { causeForFetch, Download };
