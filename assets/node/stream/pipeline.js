// stream.pipeline(): joins streams, iterables and generator functions, and calls back a tick after
// the last of them is done. The first error destroys them all.

const { PassThrough } = require('node/stream/duplex');
const { finished, abandon, isStream, isWebStream, canRead } = require('node/stream/finished');
const { streamError } = require('node/stream/lifecycle');
const { coded, requireFunction, requireSignal, invalidType, invalidResult, abortError } =
  require('common/errors');

const isAsyncIterable = (stage) => typeof stage?.[Symbol.asyncIterator] === 'function';
const isIterable = (stage) =>
  isAsyncIterable(stage) || typeof stage?.[Symbol.iterator] === 'function';
const isPremature = (error) => error?.code === 'ERR_STREAM_PREMATURE_CLOSE';
// Such an error is usually the result of the real one, which may be reported after it.
const isSymptom = (error) => isPremature(error) || error.name === 'AbortError';

class Pipeline {
  error = undefined;
  value = undefined;
  // The last stream lives on if it can be read, and its errors are then the program's again.
  releases = [];
  #unfinished = 0;
  #streams = new Set();
  #signal;
  #controller;
  #onAbort = () => this.fail(abortError(this.#signal));

  constructor(callback, signal) {
    this.callback = callback;
    this.#signal = signal;
    signal?.addEventListener('abort', this.#onAbort);
    if (signal?.aborted) {
      host.queueMicrotask(this.#onAbort);
    }
  }

  // What a function among the stages is given. It aborts when the pipeline is over.
  get signal() {
    this.#controller ??= new (require('common/abort').AbortController)();
    return this.#controller.signal;
  }

  // Gives the function to call when one more piece of work is done.
  expect() {
    this.#unfinished++;
    const stageDone = (error) => {
      this.#unfinished--;
      this.fail(error, this.#unfinished === 0);
    };
    return stageDone;
  }

  fail(error, isLast = false) {
    if (error && (!this.error || isSymptom(this.error))) {
      this.error = error;
    }
    if (!this.error && !isLast) {
      return;
    }
    const streams = [...this.#streams];
    this.#streams.clear();
    for (const stream of streams) {
      abandon(stream, this.error ?? streamError('ERR_STREAM_DESTROYED', 'pipe'));
    }
    this.#signal?.removeEventListener('abort', this.#onAbort);
    this.#controller?.abort();
    if (isLast) {
      (this.error ? [] : this.releases).forEach((release) => release());
      host.nextTick(this.callback, this.error, this.value);
    }
  }

  // Gives the function that stops watching it.
  own(stream, sides) {
    this.#streams.add(stream);
    return finished(stream, sides, (error) => error || this.#streams.delete(stream));
  }

  hearErrorsOf(stream) {
    const onError = (error) => error && !isSymptom(error) && this.fail(error);
    stream.on('error', onError);
    return () => stream.removeListener('error', onError);
  }
}

// Gives the function that stops watching the destination.
function pipeStreams(run, source, destination, ends) {
  const [sourceDone, destinationDone] = [run.expect(), run.expect()];
  let hasEnded = false;
  function endDestination() {
    hasEnded = true;
    destination.end();
  }
  destination.on('close', () => hasEnded || run.fail(streamError('ERR_STREAM_PREMATURE_CLOSE')));
  source.pipe(destination, { end: false });
  if (!ends) {
    destinationDone();
  } else if (source.readableEnded) {
    host.nextTick(endDestination);
  } else {
    source.once('end', endDestination);
  }
  finished(source, { readable: true, writable: false }, (error) => {
    // Some streams close when their input is over, and still have its last chunks to give.
    if (isPremature(error) && source._readableState?.ended && !source.errored) {
      source.once('end', sourceDone).once('error', sourceDone);
    } else {
      sourceDone(error);
    }
  });
  return finished(destination, { readable: false, writable: true }, destinationDone);
}

async function pump(source, destination, ends, done) {
  let wake;
  let failure;
  const wait = () => new Promise((resolve, reject) => {
    wake = () => (failure ? reject(failure) : resolve());
    if (failure) {
      wake();
    }
  });
  const onDrain = () => wake?.();
  destination.on('drain', onDrain);
  const stopWatching = finished(destination, { readable: false }, (error) => {
    failure = error;
    wake?.();
  });
  try {
    if (destination.writableNeedDrain) {
      await wait();
    }
    for await (const chunk of source) {
      if (!destination.write(chunk)) {
        await wait();
      }
    }
    if (ends) {
      destination.end();
      await wait();
    }
    done();
  } catch (error) {
    done(error);
  } finally {
    stopWatching();
    destination.removeListener('drain', onDrain);
  }
}

// A function at the end gives a promise or an iterable, which something has to see through.
function finishWith(run, result, ends) {
  const sink = new PassThrough({ objectMode: true });
  const { then } = result ?? {};
  if (typeof then !== 'function' && !isAsyncIterable(result)) {
    throw invalidResult('destination', 'AsyncIterable or Promise', result);
  }
  const done = run.expect();
  function fulfilled(value) {
    run.value = value;
    if (value != null) {
      sink.write(value);
    }
    if (ends) {
      sink.end();
    }
    host.nextTick(done);
  }
  function rejected(error) {
    sink.destroy(error);
    host.nextTick(done, error);
  }
  if (typeof then === 'function') {
    then.call(result, fulfilled, rejected);
  } else {
    pump(result, sink, ends, done);
  }
  run.releases.push(run.own(sink, { readable: false, writable: true }));
  return sink;
}

// What can be read of a stage. For a TransformStream, that is one of its sides.
function outputOf(stage) {
  return (isWebStream(stage) && stage.readable) || stage;
}

function iterableOf(source) {
  return isIterable(source) ? source : require('node/stream/iteration').chunksOf(source);
}

function sourceOf(run, stage) {
  const source = typeof stage === 'function' ? stage({ signal: run.signal }) : stage;
  if (typeof stage === 'function' && !isIterable(source)) {
    throw invalidResult('source', 'Iterable, AsyncIterable or Stream', source);
  }
  return isIterable(source) || isStream(source) ? source : duplexOf(source);
}

function duplexOf(stage) {
  return require('node/stream/duplex-from').from(stage);
}

function join(run, source, stage, { index, isLast, ends }) {
  if (typeof stage === 'function') {
    const result = stage(iterableOf(source), { signal: run.signal });
    if (!isLast && !isAsyncIterable(result)) {
      throw invalidResult(`transform[${index - 1}]`, 'AsyncIterable', result);
    }
    return isLast ? finishWith(run, result, ends) : result;
  }
  if (isWebStream(stage)) {
    const { pumpToWeb } = require('node/stream/writable-web');
    pumpToWeb(iterableOf(source), stage.writable ?? stage, ends, run.expect());
    return stage;
  }
  if (!isStream(stage)) {
    return duplexOf(stage);
  }
  if (isStream(source) && canRead(source)) {
    const release = pipeStreams(run, source, stage, ends);
    run.releases.push(...(isLast && stage.readable ? [release] : []));
  } else if (isIterable(source)) {
    pump(source, stage, ends, run.expect());
  } else {
    throw invalidType('val', 'an instance of Readable, Iterable, or AsyncIterable', source);
  }
  return stage;
}

function watchStage(run, stream, next, { index, isLast, ends }) {
  if (next?.closed || next?.destroyed) {
    throw streamError('ERR_STREAM_UNABLE_TO_PIPE');
  }
  const releases = ends ? [run.own(stream, { readable: !isLast, writable: index > 0 })] : [];
  releases.push(run.hearErrorsOf(stream));
  run.releases.push(...(isLast && stream.readable ? releases : []));
}

function startPipeline(given, options, callback) {
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) {
    throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "streams" argument must be specified');
  }
  requireSignal(options.signal);
  const run = new Pipeline(callback, options.signal);
  let source;
  for (const [index, stage] of stages.entries()) {
    const isLast = index === stages.length - 1;
    const place = { index, isLast, ends: !isLast || options.end !== false };
    if (isStream(stage)) {
      watchStage(run, stage, stages[index + 1], place);
    }
    source = index === 0
      ? sourceOf(run, outputOf(stage))
      : join(run, outputOf(source), stage, place);
  }
  return source;
}

function pipeline(...stages) {
  const callback = stages.pop();
  requireFunction(callback, 'streams[stream.length - 1]');
  return startPipeline(stages, {}, callback);
}

module.exports = { pipeline, startPipeline };
