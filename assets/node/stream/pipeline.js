// stream.pipeline(): joins streams, iterables and generator functions, and calls back a tick after
// the last of them is done. The first error destroys them all.

const { PassThrough } = require('node/stream/duplex');
const { finished, abandon } = require('node/stream/finished');
const { isStandardStream } = require('node/stream/pipe');
const { coded, requireFunction, abortError } = require('common/errors');

const isStream = (stage) => typeof stage?.on === 'function';
const isPremature = (error) => error?.code === 'ERR_STREAM_PREMATURE_CLOSE';

class Pipeline {
  error = undefined;
  value = undefined;
  #unfinished = 0;
  #streams = new Set();
  #signal;
  #onAbort = () => this.fail(abortError(this.#signal));

  constructor(callback, signal) {
    this.callback = callback;
    this.#signal = signal;
    signal?.addEventListener('abort', this.#onAbort);
    if (signal?.aborted) {
      host.queueMicrotask(this.#onAbort);
    }
  }

  // Gives the function to call when one more piece of work is done.
  expect() {
    this.#unfinished++;
    return (error) => {
      this.fail(error);
      this.#unfinished--;
      if (this.#unfinished === 0) {
        this.#signal?.removeEventListener('abort', this.#onAbort);
        host.nextTick(this.callback, this.error, this.value);
      }
    };
  }

  // An early close is usually the result of the real error, which may be reported after it.
  fail(error) {
    if (error && (!this.error || isPremature(this.error))) {
      this.error = error;
    }
    if (this.error) {
      const streams = [...this.#streams];
      this.#streams.clear();
      streams.forEach((stream) => abandon(stream, this.error));
    }
  }

  own(stream, sides) {
    this.#streams.add(stream);
    finished(stream, sides, (error) => error || this.#streams.delete(stream));
    stream.on('error', (error) => {
      if (error.name !== 'AbortError' && !isPremature(error)) {
        this.fail(error);
      }
    });
  }
}

function pipeStreams(run, source, destination, ends) {
  function endDestination() {
    destination.end();
  }
  source.pipe(destination, { end: false });
  if (ends && source.readableEnded) {
    host.nextTick(endDestination);
  } else if (ends) {
    source.once('end', endDestination);
  }
  finished(source, { readable: true, writable: false }, run.expect());
  if (ends) {
    finished(destination, { readable: false, writable: true }, run.expect());
  }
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
  destination.on('drain', () => wake?.());
  finished(destination, { readable: false }, (error) => {
    failure = error;
    wake?.();
  });
  try {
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
  }
}

// A function at the end gives a promise or an iterable, which something has to see through.
function finishWith(run, result) {
  const sink = new PassThrough({ objectMode: true });
  const done = run.expect();
  run.own(sink, { readable: false, writable: true });
  if (typeof result?.then !== 'function') {
    pump(result, sink.resume(), true, done);
    return sink;
  }
  result.then((value) => {
    run.value = value;
    sink.end();
    done();
  }, done);
  return sink;
}

function join(run, source, stage, { isLast, ends, signal }) {
  if (typeof stage === 'function') {
    const result = stage(isStream(source) ? source.iterator() : source, { signal });
    return isLast ? finishWith(run, result) : result;
  }
  if (isStream(source)) {
    pipeStreams(run, source, stage, ends);
  } else {
    pump(source, stage, ends, run.expect());
  }
  return stage;
}

function startPipeline(given, options, callback) {
  const stages = given.length === 1 && Array.isArray(given[0]) ? given[0] : given;
  if (stages.length < 2) {
    throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "streams" argument must be specified');
  }
  const run = new Pipeline(callback, options.signal);
  const signal = options.signal ?? new (require('common/abort').AbortController)().signal;
  let source;
  for (const [index, stage] of stages.entries()) {
    const isLast = index === stages.length - 1;
    const ends = !isLast || (options.end !== false && !isStandardStream(stage));
    if (isStream(stage) && ends) {
      run.own(stage, { readable: !isLast, writable: index > 0 });
    }
    if (index === 0) {
      source = typeof stage === 'function' ? stage({ signal }) : stage;
    } else {
      source = join(run, source, stage, { isLast, ends, signal });
    }
  }
  return source;
}

function pipeline(...stages) {
  const callback = stages.pop();
  requireFunction(callback, 'streams[stream.length - 1]');
  return startPipeline(stages, {}, callback);
}

module.exports = { pipeline, startPipeline };
