// Streams as async iterables. Each `await` here costs the microtask that it costs in Node, so none
// may be added or dropped.

const { Readable } = require('node/stream/readable');
const { finished, abandon } = require('node/stream/finished');
const { requireType } = require('common/errors');
const { lifeOf } = require('node/stream/lifecycle');

// Takes chunks from a stream, and says when there may be another.
class Reader {
  outcome = undefined;
  #wake;
  #stopWatching;

  constructor(stream, options) {
    this.stream = stream;
    this.options = options;
    stream.on('readable', this.#onReadable);
    this.#stopWatching = finished(stream, { writable: false }, (error) => {
      this.outcome = { error };
      this.#wake?.();
    });
  }

  #onReadable = () => this.#wake?.();

  take() {
    return this.stream.destroyed ? null : this.stream.read();
  }

  news() {
    return new Promise((resolve) => {
      this.#wake = resolve;
    });
  }

  close() {
    const failed = this.outcome?.error;
    const isWanted = failed || this.options?.destroyOnReturn !== false;
    if (isWanted && (!this.outcome || lifeOf(this.stream)?.autoDestroy)) {
      abandon(this.stream);
    } else {
      this.stream.removeListener('readable', this.#onReadable);
      this.#stopWatching();
    }
  }
}

async function* generateChunks(stream, options) {
  const reader = new Reader(stream, options);
  try {
    for (;;) {
      const chunk = reader.take();
      if (chunk !== null) {
        yield chunk;
      } else if (reader.outcome?.error) {
        throw reader.outcome.error;
      } else if (reader.outcome) {
        return;
      } else {
        await reader.news();
      }
    }
  } catch (error) {
    reader.outcome = { error };
    throw error;
  } finally {
    reader.close();
  }
}

// Later versions do without a generator, and so without the microtask that each `yield` costs.
class ChunkIterator {
  #open;
  #reader;
  #isDone = false;
  #requests = []; // the first is being served

  constructor(open) {
    this.#open = open;
  }

  #finish() {
    if (!this.#isDone) {
      this.#isDone = true;
      this.#reader?.close();
    }
  }

  // `serve` is given the functions that settle the request.
  #request(serve) {
    return new Promise((resolve, reject) => {
      const andGoOn = (settle) => (outcome) => {
        settle(outcome);
        this.#requests.shift();
        this.#requests[0]?.();
      };
      if (this.#requests.push(() => serve(andGoOn(resolve), andGoOn(reject))) === 1) {
        this.#requests[0]();
      }
    });
  }

  #read(resolve, reject) {
    const reader = this.#isDone ? undefined : (this.#reader ??= this.#open());
    const chunk = reader ? reader.take() : null;
    if (typeof chunk?.then === 'function') {
      chunk.then((value) => resolve({ done: false, value }), (error) => this.#fail(error, reject));
    } else if (chunk !== null) {
      resolve({ done: false, value: chunk });
    } else if (reader?.outcome?.error) {
      this.#fail(reader.outcome.error, reject);
    } else if (!reader || reader.outcome) {
      this.#finish();
      resolve({ done: true, value: undefined });
    } else {
      reader.news().then(() => this.#read(resolve, reject));
    }
  }

  #fail(error, reject) {
    Object.assign(this.#reader ?? {}, { outcome: { error } });
    this.#finish();
    reject(error);
  }

  next() {
    return this.#request((resolve, reject) => this.#read(resolve, reject));
  }

  return(value) {
    return this.#request((resolve) => {
      this.#finish();
      resolve({ done: true, value });
    });
  }

  throw(error) {
    return this.#request((resolve, reject) => this.#fail(error, reject));
  }

  [Symbol.asyncIterator]() {
    return this;
  }
}

function chunksOf(source, options) {
  if (options !== undefined) {
    requireType(options, 'options', 'object');
  }
  const stream = typeof source.read === 'function' ? source : Readable.wrap(source);
  const open = () => new Reader(stream, options);
  const iterator = host.profile.leanStreams
    ? new ChunkIterator(open)
    : generateChunks(stream, options);
  return Object.assign(iterator, { stream });
}

module.exports = { chunksOf };
