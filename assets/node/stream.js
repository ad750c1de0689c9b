// `stream`. Streams never touch the loop's phases: all that they put off, they put off by a tick.

const { Stream, addAbortSignal } = require('node/stream/lifecycle');
const { Readable } = require('node/stream/readable');
const { Writable } = require('node/stream/writable');
const { Duplex, Transform, PassThrough } = require('node/stream/duplex');
const { finished } = require('node/stream/finished');
const { pipeline, startPipeline } = require('node/stream/pipeline');
const { addUnmodelled } = require('common/unmodelled');

function isOptions(value) {
  const isStage = value?.on || value?.[Symbol.iterator] || value?.[Symbol.asyncIterator];
  return typeof value === 'object' && !isStage;
}

const promises = {
  pipeline(...stages) {
    return new Promise((resolve, reject) => {
      const options = isOptions(stages.at(-1)) ? stages.pop() : {};
      startPipeline(stages, options, (error, value) => (error ? reject(error) : resolve(value)));
    });
  },
  finished(stream, options) {
    return new Promise((resolve, reject) => {
      finished(stream, options, (error) => (error ? reject(error) : resolve()));
    });
  },
};

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');
pipeline[PROMISIFIED] = promises.pipeline;
finished[PROMISIFIED] = promises.finished;

Object.assign(Stream, { Stream, Readable, Writable, Duplex, Transform, PassThrough });
Object.assign(Stream, { pipeline, finished, addAbortSignal, promises });

addUnmodelled(Readable.prototype, 'readable', `
  map filter flatMap drop take forEach reduce some every find compose wrap`);
addUnmodelled(Readable, 'Readable', 'fromWeb toWeb wrap');
addUnmodelled(Writable, 'Writable', 'fromWeb toWeb');
addUnmodelled(Duplex, 'Duplex', 'from fromWeb toWeb');

module.exports = addUnmodelled(Stream, 'stream', `
  compose duplexPair destroy isDestroyed isDisturbed isErrored isReadable isWritable
  getDefaultHighWaterMark setDefaultHighWaterMark`);
