// stream.finished(). A stream that will emit 'close' counts as finished only then.

const { lifeOf, streamError } = require('node/stream/lifecycle');
const { requireFunction, invalidType, abortError } = require('common/errors');

function hasSide(stream, side, method) {
  const state = stream[`_${side}State`];
  return state ? !state.disabled : !lifeOf(stream) && typeof stream[method] === 'function';
}

// Calls `report` once or more, and gives the listeners that it needs.
function watchers(stream, options, report) {
  const life = lifeOf(stream);
  const canRead = hasSide(stream, 'readable', 'read');
  const canWrite = hasSide(stream, 'writable', 'write');
  const reads = options.readable ?? canRead;
  const writes = options.writable ?? canWrite;
  const closes = life ? life.autoDestroy && life.emitClose : stream._closesWhenFinished;
  const waitsForClose = closes && reads === canRead && writes === canWrite;
  const isDone = () => (!reads || stream.readableEnded) && (!writes || stream.writableFinished);

  function sideDone() {
    if (isDone() && (!waitsForClose || stream.destroyed)) {
      report();
    }
  }
  function streamClosed() {
    const { ended, length } = stream._readableState ?? {};
    const readAll = !reads || !canRead || (ended && length === 0);
    const wroteAll = !writes || !canWrite || stream.writableFinished;
    const early = readAll && wroteAll ? undefined : streamError('ERR_STREAM_PREMATURE_CLOSE');
    report(stream.errored ?? early);
  }
  if (stream.closed || (!waitsForClose && (life?.errorEmitted || isDone()))) {
    host.nextTick(streamClosed);
  }
  const errors = options.error === false ? {} : { error: report };
  return Object.entries({ end: sideDone, finish: sideDone, ...errors, close: streamClosed });
}

function finished(stream, ...rest) {
  const callback = rest.pop();
  const options = rest[0] ?? {};
  requireFunction(callback, 'callback');
  if (typeof stream?.on !== 'function') {
    const expected = 'an instance of ReadableStream, WritableStream, or Stream';
    throw invalidType('stream', expected, stream);
  }
  let reported = false;
  function report(...outcome) {
    if (!reported) {
      reported = true;
      callback.apply(stream, outcome[0] ? outcome : []);
    }
  }
  function aborted() {
    report(abortError(options.signal));
  }
  const listeners = watchers(stream, options, report);
  listeners.forEach(([name, listener]) => stream.on(name, listener));
  if (options.signal?.aborted) {
    host.nextTick(aborted);
  }
  options.signal?.addEventListener('abort', aborted);
  return function stopWatching() {
    reported = true;
    listeners.forEach(([name, listener]) => stream.removeListener(name, listener));
  };
}

// Destroys a stream that its reader or writer has given up on.
function abandon(stream, error) {
  if (stream.destroyed) {
    return;
  }
  const isCutShort = stream.readable || stream.writable;
  // A server can still answer a request that it has stopped reading.
  stream._spareSocket?.();
  stream.destroy?.(error ?? (isCutShort ? abortError() : undefined));
}

module.exports = { finished, abandon };
