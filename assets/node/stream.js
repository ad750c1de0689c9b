// `stream`. Streams never touch the loop's phases: all that they put off, they put off by a tick.

const { Stream, addAbortSignal, getDefaultHighWaterMark, setDefaultHighWaterMark } =
  require('node/stream/lifecycle');
const { Readable, addLazily } = require('node/stream/readable');
const { Writable } = require('node/stream/writable');
const { Duplex, Transform, PassThrough } = require('node/stream/duplex');
const { finished, abandon, isWebStream } = require('node/stream/finished');
const { pipeline, startPipeline } = require('node/stream/pipeline');
const { requireType } = require('common/errors');
const { completeModule } = require('common/names');

function isOptions(value) {
  const isStage = isWebStream(value) || value?.on
    || value?.[Symbol.iterator] || value?.[Symbol.asyncIterator];
  return typeof value === 'object' && !isStage;
}

function nodeStream(stream, api) {
  return isWebStream(stream) ? host.notModelled(`stream.${api} with a web stream`) : stream;
}

const compose = (...stages) => require('node/stream/compose').composeAll(stages);

const promises = {
  pipeline(...stages) {
    return new Promise((resolve, reject) => {
      const options = isOptions(stages.at(-1)) ? stages.pop() : {};
      startPipeline(stages, options, (error, value) => (error ? reject(error) : resolve(value)));
    });
  },
  finished(stream, options) {
    if (options?.cleanup) {
      requireType(options.cleanup, 'cleanup', 'boolean');
    }
    return new Promise((resolve, reject) => {
      const stopWatching = finished(stream, options, (error) => {
        if (options?.cleanup) {
          stopWatching();
        }
        return error ? reject(error) : resolve();
      });
    });
  },
};

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');
pipeline[PROMISIFIED] = promises.pipeline;
finished[PROMISIFIED] = promises.finished;

addLazily(Writable, 'node/stream/writable-web', 'toWeb fromWeb');
addLazily(Duplex, 'node/stream/duplex-from', 'from toWeb');
Duplex.fromWeb = () => host.notModelled('stream.Duplex.fromWeb');
Object.assign(Stream, { Stream, Readable, Writable, Duplex, Transform, PassThrough });
Object.assign(Stream, { pipeline, finished, addAbortSignal, promises, destroy: abandon });
Object.assign(Stream, {
  getDefaultHighWaterMark,
  setDefaultHighWaterMark,
  ...(!host.profile.oldStreams && { compose }),
  isReadable: (stream) => nodeStream(stream, 'isReadable')?.readable ?? null,
  isWritable: (stream) => nodeStream(stream, 'isWritable')?.writable ?? null,
  isErrored: (stream) => Boolean(nodeStream(stream, 'isErrored')?.errored),
  isDisturbed: (stream) =>
    Boolean(nodeStream(stream, 'isDisturbed')?.readableDidRead || stream?.readableAborted),
});

module.exports = completeModule(Stream, 'stream');
