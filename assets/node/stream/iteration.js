// Streams as async iterables, and iterables as streams. Each `await` here costs the microtask that
// it costs in Node, so none may be added or dropped.

const { Buffer } = require('node/buffer');
const { Readable } = require('node/stream/readable');
const { finished, abandon } = require('node/stream/finished');
const { invalidType } = require('common/errors');
const { streamError } = require('node/stream/lifecycle');

async function* chunksOf(stream, options) {
  let wake;
  let outcome;
  const onReadable = () => wake?.();
  stream.on('readable', onReadable);
  const stopWatching = finished(stream, { writable: false }, (error) => {
    outcome = { error };
    wake?.();
  });
  try {
    for (;;) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) {
        yield chunk;
      } else if (outcome?.error) {
        throw outcome.error;
      } else if (outcome) {
        return;
      } else {
        await new Promise((resolve) => {
          wake = resolve;
        });
      }
    }
  } finally {
    if (outcome?.error || options?.destroyOnReturn !== false) {
      abandon(stream);
    } else {
      stream.removeListener('readable', onReadable);
      stopWatching();
    }
  }
}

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

// Pushes until the stream is full, then calls `pause`.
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

function streamOfChunk(chunk, options) {
  function read() {
    this.push(chunk);
    this.push(null);
  }
  return new Readable({ objectMode: true, ...options, read });
}

function streamOf(source, options) {
  if (typeof source === 'string' || Buffer.isBuffer(source)) {
    return streamOfChunk(source, options);
  }
  const isAsync = Boolean(source?.[Symbol.asyncIterator]);
  if (!isAsync && !source?.[Symbol.iterator]) {
    throw invalidType('iterable', 'an instance of Iterable', source);
  }
  const iterator = source[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  let busy = false;

  function read() {
    if (!busy) {
      busy = true;
      pushFrom(iterator, isAsync, this, () => {
        busy = false;
      });
    }
  }
  function destroy(error, callback) {
    const report = (late) => host.nextTick(function iteratorClosed() {
      callback(late || error);
    });
    closeIterator(iterator, error).then(report, report);
  }
  return new Readable({ objectMode: true, highWaterMark: 1, ...options, read, destroy });
}

module.exports = { chunksOf, streamOf };
