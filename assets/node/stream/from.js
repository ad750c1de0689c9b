// Readable.from: iterables as streams. Each `await` here costs the microtask that it costs in Node,
// so none may be added or dropped.

const { invalidType } = require('common/errors');
const { Buffer } = require('node/buffer');
const { streamError } = require('node/stream/lifecycle');
const { Readable } = require('node/stream/readable');

/** @param {any} iterator @param {unknown} error */
async function closeIterator(iterator, error) {
  if (error && iterator.throw) {
    const step = await iterator.throw(error);
    await step.value;
    if (step.done) {
      return;
    }
  }
  if (iterator.return) {
    const step = await iterator.return();
    await step.value;
  }
}

/** Pushes until the stream is full, then calls `pause`.
 * @param {any} iterator @param {boolean} isAsync @param {any} stream @param {Action} pause */
async function pushFrom(iterator, isAsync, stream, pause) {
  try {
    for (let hasRoom = true; hasRoom;) {
      const step = isAsync ? await iterator.next() : iterator.next();
      if (step.done) {
        stream.push(null);
        return;
      }
      const value = !isAsync && step.value?.then ? await step.value : step.value;
      if (value === null) {
        throw streamError('ERR_STREAM_NULL_VALUES');
      }
      hasRoom = stream.push(value);
    }
    pause();
  } catch (error) {
    stream.destroy(error);
  }
}

/** @param {unknown} chunk @param {object | undefined} options @param {any} Class */
function streamOfChunk(chunk, options, Class) {
  /** @this {any} */
  function read() {
    this.push(chunk);
    this.push(null);
  }
  return new Class({ objectMode: true, ...options, read });
}

/** @param {any} source @param {object} [options] */
function streamOf(source, options, Class = Readable) {
  if (typeof source === 'string' || Buffer.isBuffer(source)) {
    return streamOfChunk(source, options, Class);
  }
  const isAsync = Boolean(source?.[Symbol.asyncIterator]);
  if (!isAsync && !source?.[Symbol.iterator]) {
    throw invalidType('iterable', 'an instance of Iterable', source);
  }
  const iterator = source[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  let busy = false;

  /** @this {any} */
  function read() {
    if (!busy) {
      busy = true;
      pushFrom(iterator, isAsync, this, () => {
        busy = false;
      });
    }
  }
  /** @param {unknown} error @param {(error: unknown) => void} callback */
  function destroy(error, callback) {
    /** @param {unknown} late */
    const report = (late) => host.nextTick(function iteratorClosed() {
      callback(late || error);
    });
    closeIterator(iterator, error).then(report, report);
  }
  return new Class({ objectMode: true, highWaterMark: 1, ...options, read, destroy });
}

module.exports = { streamOf };
