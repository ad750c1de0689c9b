// Writable.toWeb() and Writable.fromWeb(), and a WritableStream as a stage of a pipeline.

const { Writable } = require('node/stream/writable');
const { finished, abandon } = require('node/stream/finished');
const { errorForWeb } = require('node/stream/readable-web');
const { abortError, invalidType } = require('common/errors');
const { after, ignoreRejection } = require('common/streams/promises');
const { WritableStream } = require('common/streams/writable');

/** @param {any} stream */
function toWeb(stream) {
  if (typeof stream?.write !== 'function' || typeof stream.on !== 'function') {
    throw invalidType('streamWritable', 'an stream.Writable', stream);
  }
  /** @type {PromiseWithResolvers<void> | undefined} For a drain, or else for the end. */
  let waiting;
  /** @param {any} controller */
  function start(controller) {
    const stopWatching = finished(stream, (/** @type {unknown} */ error) => {
      stopWatching();
      stream.on('error', () => {});
      if (!error && waiting) {
        waiting.resolve();
        return;
      }
      waiting?.reject(errorForWeb(error));
      controller.error(errorForWeb(error) ?? abortError());
    });
    stream.on('drain', () => waiting?.resolve());
  }
  /** @param {unknown} chunk */
  function write(chunk) {
    if (!stream.writableNeedDrain && stream.write(chunk)) {
      return undefined;
    }
    waiting = Promise.withResolvers();
    const drained = () => {
      waiting = undefined;
    };
    // Node gets to the result by way of two more promises.
    return waiting.promise.then().finally(drained).then();
  }
  function close() {
    if (stream.writableEnded) {
      return Promise.resolve();
    }
    waiting = Promise.withResolvers();
    stream.end();
    return waiting.promise;
  }
  const abort = (/** @type {unknown} */ reason) => abandon(stream, reason);
  const strategy = { highWaterMark: stream.writableHighWaterMark };
  return new WritableStream({ start, write, close, abort }, strategy);
}

/** @param {any} web @param {Record<string, unknown>} options */
function fromWeb(web, { highWaterMark, decodeStrings, objectMode, signal } = {}) {
  if (!(web instanceof WritableStream)) {
    throw invalidType('writableStream', 'an instance of WritableStream', web);
  }
  const writer = web.getWriter();
  let isClosed = false;
  /** @param {() => Promise<unknown>} write @param {Function} callback */
  function whenReady(write, callback) {
    const writeChunks = () => after(write(), callback, callback);
    if (host.profile.leanStreams && writer.desiredSize > 0) {
      writeChunks();
    } else {
      after(writer.ready, writeChunks, callback);
    }
  }
  /** @type {Record<string, (...args: any[]) => unknown>} */
  const methods = {
    write: (chunk, encoding, callback) => whenReady(() => writer.write(chunk), callback),
    writev(writes, callback) {
      const writeAll = async () => {
        await Promise.all(writes.map((/** @type {any} */ { chunk }) => writer.write(chunk)));
      };
      whenReady(writeAll, callback);
    },
    final(callback) {
      after(writer.close(), callback, callback);
    },
    destroy(error, callback) {
      const webStreamEnded = () => callback(error);
      if (isClosed) {
        webStreamEnded();
      } else {
        after(error ? writer.abort(error) : writer.close(), webStreamEnded, webStreamEnded);
      }
    },
  };
  const stream = new Writable({ highWaterMark, decodeStrings, objectMode, signal, ...methods });
  /** @param {unknown} [error] */
  function webStreamClosed(error) {
    isClosed = true;
    if (error || !stream.writableEnded) {
      abandon(stream, error);
    }
  }
  after(writer.closed, webStreamClosed, webStreamClosed);
  return stream;
}

/** Each `await` here costs the microtask that it costs in Node.
 * @param {AsyncIterable<unknown>} source @param {any} web @param {boolean} ends
 * @param {(error?: unknown) => void} done */
async function pumpToWeb(source, web, ends, done) {
  const writer = web.getWriter();
  try {
    for await (const chunk of source) {
      await writer.ready;
      after(writer.write(chunk), function chunkPiped() {}, ignoreRejection);
    }
    await writer.ready;
    if (ends) {
      await writer.close();
    }
    done();
  } catch (error) {
    after(writer.abort(error), () => done(error), done);
  }
}

module.exports = { toWeb, fromWeb, pumpToWeb };
