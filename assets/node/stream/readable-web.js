// Readable.toWeb() and Readable.fromWeb().

const { Buffer } = require('node/buffer');
const { Readable } = require('node/stream/readable');
const { finished, abandon } = require('node/stream/finished');
const { abortError, invalidType } = require('common/errors');
const { insideOf } = require('common/streams/insides');
const { after } = require('common/streams/promises');
const { ReadableStream } = require('common/streams/readable');

/** To a web stream, a stream that closes too soon was aborted. @param {any} error */
function errorForWeb(error) {
  const isEarly = error?.code === 'ERR_STREAM_PREMATURE_CLOSE';
  return isEarly ? abortError({ reason: error }) : error;
}

/** @param {any} stream @param {any} controller @param {() => boolean} isCancelled */
function forward(stream, controller, isCancelled) {
  stream.pause();
  const stopWatching = finished(stream, (/** @type {unknown} */ error) => {
    stopWatching();
    stream.on('error', () => {});
    if (error) {
      controller.error(errorForWeb(error));
    } else if (!isCancelled()) {
      controller.close();
    }
  });
  stream.on('data', (/** @type {any} */ chunk) => {
    const isBytes = Buffer.isBuffer(chunk) && !stream.readableObjectMode;
    controller.enqueue(isBytes ? new Uint8Array(chunk) : chunk);
    if (controller.desiredSize <= 0) {
      stream.pause();
    }
  });
}

/** @param {any} stream @param {{ strategy?: object, type?: string }} [options] */
function toWeb(stream, options) {
  if (!stream?._readableState) {
    throw invalidType('streamReadable', 'an stream.Readable', stream);
  }
  if (!stream.readable) {
    return new ReadableStream({ start: (/** @type {any} */ controller) => controller.close() });
  }
  let isCancelled = false;
  const size = (/** @type {Uint8Array} */ chunk) => (stream.readableObjectMode ? 1 : chunk.length);
  return new ReadableStream({
    type: options?.type,
    start: (/** @type {unknown} */ controller) => forward(stream, controller, () => isCancelled),
    pull() {
      stream.resume();
    },
    /** @param {unknown} reason */
    cancel(reason) {
      isCancelled = true;
      abandon(stream, reason);
    },
  }, options?.strategy ?? { highWaterMark: stream.readableHighWaterMark, size });
}

/** @param {any} web @param {Record<string, unknown>} options */
function fromWeb(web, { highWaterMark, encoding, objectMode, signal } = {}) {
  if (!(web instanceof ReadableStream)) {
    throw invalidType('readableStream', 'an instance of ReadableStream', web);
  }
  const reader = web.getReader();
  let isClosed = false;
  /** @param {IteratorResult<unknown>} result */
  const pushChunk = ({ done, value }) => stream.push(done ? null : value);
  /** @param {unknown} error */
  const readFailed = (error) => abandon(stream, error);
  /** @param {unknown} error @param {Function} callback */
  function destroy(error, callback) {
    const cancelFinished = () => callback(error);
    if (isClosed) {
      cancelFinished();
    } else {
      after(reader.cancel(error), cancelFinished, cancelFinished);
    }
  }
  function read() {
    after(reader.read(), pushChunk, readFailed);
  }
  function webStreamClosed() {
    isClosed = true;
  }
  const stream = new Readable({ highWaterMark, encoding, objectMode, signal, read, destroy });
  after(reader.closed, webStreamClosed, function webStreamFailed(/** @type {any} */ error) {
    webStreamClosed();
    readFailed(error);
  });
  return stream;
}

/** finished(), for a web stream of either kind.
 * @param {object} web @param {{ signal?: unknown }} options @param {Function} callback */
function whenEnded(web, options, callback) {
  if (options.signal) {
    host.notModelled('finished() of a web stream, with a signal');
  }
  const webStreamEnded = (/** @type {unknown} */ error) => host.nextTick(callback.bind(web), error);
  after(insideOf(web).ended.promise, webStreamEnded, webStreamEnded);
  return () => {};
}

module.exports = { toWeb, fromWeb, whenEnded, errorForWeb };
