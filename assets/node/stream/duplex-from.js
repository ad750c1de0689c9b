// Duplex.from(), of a generator function, an async function or an iterable. Each `await` here costs
// the microtask that it costs in Node, so none may be added or dropped.

const { abortError, invalidResult, invalidType } = require('common/errors');
const { AbortController } = require('common/abort');
const { Duplex } = require('node/stream/duplex');
const { abandon, isStream, isWebStream } = require('node/stream/finished');
const { streamOf } = require('node/stream/from');

/** @param {any} value */
const isIterable = (value) => Boolean(value?.[Symbol.asyncIterator] ?? value?.[Symbol.iterator]);

/** Turns writes into the items of a generator. A write is done when its chunk is taken. */
class Intake {
  /** @type {PromiseWithResolvers<{ chunk?: unknown, callback: Action, isEnd?: boolean }>} */
  #next = Promise.withResolvers();
  #aborter = new AbortController();
  signal = this.#aborter.signal;

  async* chunks() {
    for (;;) {
      const { chunk, callback, isEnd } = await this.#next.promise;
      host.nextTick(callback);
      if (isEnd) {
        return;
      }
      if (this.signal.aborted) {
        throw abortError(this.signal);
      }
      this.#next = Promise.withResolvers();
      yield chunk;
    }
  }

  /** @param {unknown} chunk @param {string} encoding @param {Action} callback */
  write = (chunk, encoding, callback) => this.#next.resolve({ chunk, callback });

  /** @param {Action} callback */
  final = (callback) => this.#next.resolve({ callback, isEnd: true });

  /** @param {unknown} error @param {Function} callback */
  destroy = (error, callback) => {
    this.#aborter.abort(error);
    this.final(() => {});
    callback(error);
  };
}

/** A function that only consumes: the stream finishes when it has.
 * @param {Intake} intake @param {PromiseLike<unknown>} result */
function sinkOf({ write, final, destroy }, result) {
  /** @param {unknown} value */
  function consumed(value) {
    if (value !== undefined && value !== null) {
      throw invalidResult('body', 'nully', value);
    }
  }
  const over = result.then(consumed, (error) => abandon(stream, error));
  /** @param {Function} callback */
  function finalAndWait(callback) {
    const report = (/** @type {unknown} */ error) => host.nextTick(callback, error);
    final(function awaitConsumer() {
      host.react(over, report, report);
    });
  }
  const stream =
    new Duplex({ objectMode: true, readable: false, write, final: finalAndWait, destroy });
  return stream;
}

/** @param {Function} body */
function ofFunction(body) {
  const intake = new Intake();
  const result = body(intake.chunks(), { signal: intake.signal });
  if (result instanceof Duplex) {
    return result;
  }
  if (isIterable(result)) {
    return streamOf(result, { write: intake.write, final: intake.final }, Duplex);
  }
  if (typeof result?.then !== 'function') {
    throw invalidResult('body', 'Iterable, AsyncIterable or AsyncFunction', result);
  }
  return sinkOf(intake, result);
}

/** @param {any} body */
function from(body) {
  if (body instanceof Duplex) {
    return body;
  }
  if (typeof body === 'function') {
    return ofFunction(body);
  }
  if (isIterable(body) && !isStream(body) && !isWebStream(body)) {
    return streamOf(body, { writable: false }, Duplex);
  }
  if (Object(body) !== body) {
    throw invalidType('body', 'a stream, an iterable or a function', body);
  }
  return host.notModelled(`Duplex.from of this ${body.constructor?.name ?? 'object'}`);
}

/** @param {any} duplex */
function toWeb(duplex) {
  return {
    writable: require('node/stream/writable-web').toWeb(duplex),
    readable: require('node/stream/readable-web').toWeb(duplex),
  };
}

module.exports = { from, toWeb };
