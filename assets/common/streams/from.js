// ReadableStream.from(), which only Node has.

const { coded } = require('common/errors');
const { after, later } = require('common/streams/promises');
const { ChunkQueue } = require('common/streams/queue');
const { Source } = require('common/streams/source');

/** @param {any} iterable */
function sourceFrom(iterable) {
  const open = iterable[Symbol.asyncIterator] ?? iterable[Symbol.iterator];
  if (typeof open !== 'function') {
    throw coded(TypeError, 'ERR_ARG_NOT_ITERABLE', `${String(iterable)} must be iterable`);
  }
  const iterator = open.call(iterable);

  /** Later versions await only a value that could be a promise, and go on at once.
   * @param {Action} pullFinished */
  async function takeItem(pullFinished) {
    const { leanStreams } = host.profile;
    const { done, value } = await iterator.next();
    if (done) {
      source.close();
    } else {
      source.enqueue(leanStreams && Object(value) !== value ? value : await value);
    }
    return leanStreams ? pullFinished() : later(pullFinished);
  }
  /** @param {Action} done @param {(error: unknown) => void} fail */
  function pull(done, fail) {
    after(takeItem(done), function itemTaken() {}, fail);
  }
  /** @param {unknown} reason */
  async function cancel(reason) {
    if (iterator.return) {
      await iterator.return(reason);
    }
  }
  const source = new Source({ pull, cancel }, new ChunkQueue(undefined, 0));
  return source.start();
}

module.exports = { sourceFrom };
