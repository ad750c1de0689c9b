// The host's own streams of bytes, such as a Blob's or a response's. They read nothing ahead.

const { ChunkQueue } = require('common/streams/queue');
const { readableOf } = require('common/streams/readable');
const { Source } = require('common/streams/source');

/**
 * @param {(source: any, done: Action) => void} pull calls `done` when it may be called again
 * @param {Action} [stop]
 */
function byteStream(pull, stop) {
  const producer = {
    pull: (/** @type {Action} */ done) => pull(source, done),
    cancel: () => Promise.resolve(stop?.()),
  };
  const size = (/** @type {Uint8Array} */ chunk) => chunk.length;
  const source = new Source(producer, new ChunkQueue({ size }, 0));
  source.hasBytes = true;
  return readableOf(source.start());
}

module.exports = { byteStream };
