// stream.finished(). A stream that will emit 'close' counts as finished only then.

const { lifeOf, streamError } = require('node/stream/lifecycle');
const { requireFunction, requireSignal, requireType, invalidType, abortError } =
  require('common/errors');

const abandoned = new WeakSet();

function hasSide(stream, side) {
  const state = stream[`_${side}State`];
  if (state || lifeOf(stream)) {
    return Boolean(state) && !state.disabled;
  }
  // What is sent by HTTP has a pipe() that it cannot use.
  const method = side === 'readable' ? !stream.setHeader && stream.pipe : stream.write;
  return typeof method === 'function';
}

const isStream = (value) => typeof value?.on === 'function' && Boolean(value.pipe ?? value.write);
const isWebStream = (value) =>
  /^(Readable|Writable|Transform)Stream$/.test(value?.[Symbol.toStringTag]);
const isRequest = (stream) => stream?.setHeader && stream.abort;
const canRead = (stream) => hasSide(stream, 'readable');
const canWrite = (stream) => hasSide(stream, 'writable');

// Calls `report` once or more, and gives the listeners that it needs.
function watchers(stream, options, report) {
  const life = lifeOf(stream);
  const reads = options.readable ?? canRead(stream);
  const writes = options.writable ?? canWrite(stream);
  const closes = life ? life.autoDestroy && life.emitClose : stream._closesWhenFinished;
  const waitsForClose = closes && reads === canRead(stream) && writes === canWrite(stream);
  const done = { reading: stream.readableEnded, writing: stream.writableFinished };
  const isDone = () => (!reads || done.reading) && (!writes || done.writing);

  function sideDone(side) {
    // The oldest streams have no 'finish'. They only stop being writable.
    done.writing ||= !life && stream.writable === false;
    done[side] = true;
    if (isDone() && (!waitsForClose || stream.destroyed)) {
      report();
    }
  }
  function streamClosed() {
    const { ended, length } = stream._readableState ?? {};
    const readAll = !reads || !canRead(stream) || done.reading || (ended && length === 0);
    const output = stream._writableState;
    const hasWritten = output ? output.ended && output.length === 0 : stream.writable === false;
    const wroteAll = !writes || done.writing || hasWritten;
    const early = readAll && wroteAll ? undefined : streamError('ERR_STREAM_PREMATURE_CLOSE');
    report(stream.errored ?? early);
  }
  const isSpent = life ? life.errorEmitted || isDone() : stream.writableFinished;
  if (stream.closed || (!waitsForClose && isSpent)) {
    host.nextTick(streamClosed);
  }
  return Object.entries({
    end: () => sideDone('reading'),
    finish: () => sideDone('writing'),
    ...(options.error !== false && { error: report }),
    close: streamClosed,
    ...(!waitsForClose && isRequest(stream) && { abort: streamClosed }),
  });
}

function finished(stream, ...rest) {
  const callback = rest.pop();
  const options = rest[0] ?? {};
  requireType(options, 'options', 'object');
  requireFunction(callback, 'callback');
  requireSignal(options.signal);
  if (isWebStream(stream) && !stream.readable) {
    return require('node/stream/readable-web').whenEnded(stream, options, callback);
  }
  if (!isStream(stream)) {
    const expected = 'an instance of ReadableStream, WritableStream, or Stream';
    throw invalidType('stream', expected, stream);
  }
  let reported = false;
  function report(...outcome) {
    if (!reported) {
      reported = true;
      options.signal?.removeEventListener('abort', aborted);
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
    options.signal?.removeEventListener('abort', aborted);
    listeners.forEach(([name, listener]) => stream.removeListener(name, listener));
  };
}

// Destroys a stream that its reader or writer has given up on.
function abandon(stream, error) {
  if (!stream || stream.destroyed || abandoned.has(stream)) {
    return;
  }
  abandoned.add(stream);
  const cause = error ?? (stream.readable || stream.writable ? abortError() : undefined);
  // A server can still answer a request that it has stopped reading.
  stream._spareSocket?.();
  const request = [stream, stream.req].find(isRequest);
  if (request) {
    request.abort();
  } else if (typeof stream.destroy === 'function') {
    stream.destroy(cause);
  } else if (typeof stream.close === 'function') {
    stream.close();
  } else {
    host.nextTick(closeLegacy, stream, cause);
  }
}

function closeLegacy(stream, error) {
  if (error) {
    stream.emit('error', error);
    host.nextTick(closeLegacy, stream);
  } else {
    stream.emit('close');
  }
}

// Destroys a stream, and tells when it has closed. One that was not done yet counts as aborted.
function disposeOf(stream, isDone) {
  const reason = stream.destroyed || isDone ? undefined : require('common/errors').abortError();
  stream.destroy(reason);
  return new Promise((resolve, reject) => {
    finished(stream, (error) => (error && error !== reason ? reject(error) : resolve(null)));
  });
}

module.exports = { disposeOf, finished, abandon, isStream, isWebStream, canRead };
