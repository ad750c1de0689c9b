// How chunks move through a writable stream, and when it drains and finishes.
// A `_write` that calls back at once has its callbacks put off by a tick; a later one does not.

const { lifeOf, fail, destroyIfDone, streamError } = require('node/stream/lifecycle');

function send(stream, writes) {
  const state = stream._writableState;
  let called = false;
  function done(error) {
    if (called) {
      fail(stream, streamError('ERR_MULTIPLE_CALLBACK'));
      return;
    }
    called = true;
    written(stream, writes, error);
  }
  state.writing = true;
  state.sync = true;
  if (writes.length > 1) {
    stream._writev(writes.map(({ chunk, encoding }) => ({ chunk, encoding })), done);
  } else {
    stream._write(writes[0].chunk, writes[0].encoding, done);
  }
  state.sync = false;
}

function isHeld(stream) {
  const { writing, corked } = stream._writableState;
  const { constructed, errored, destroyed } = lifeOf(stream);
  return writing || corked > 0 || !constructed || Boolean(errored) || destroyed;
}

function sendQueued(stream) {
  const state = stream._writableState;
  if (state.sendingQueue) {
    return;
  }
  state.sendingQueue = true;
  while (state.queue.length > 0 && !isHeld(stream)) {
    send(stream, stream._writev ? state.queue.takeAll() : [state.queue.shift()]);
  }
  state.sendingQueue = false;
}

function accept(stream, write) {
  const state = stream._writableState;
  state.length += write.size;
  if (isHeld(stream)) {
    state.queue.push(write);
  } else {
    send(stream, [write]);
  }
  const hasRoom = state.length < state.highWaterMark || state.length === 0;
  state.needDrain ||= !hasRoom;
  return hasRoom && !stream.errored && !stream.destroyed;
}

function failQueuedWrites(stream) {
  const state = stream._writableState;
  if (state.writing) {
    return;
  }
  for (const { size, callback } of state.queue.takeAll()) {
    state.length -= size;
    callback?.(stream.errored ?? streamError('ERR_STREAM_DESTROYED', 'write'));
  }
  for (const callback of state.endCallbacks.splice(0)) {
    callback(stream.errored ?? streamError('ERR_STREAM_DESTROYED', 'end'));
  }
}

function writeFailed(stream, callbacks, error) {
  callbacks.forEach((callback) => callback(error));
  failQueuedWrites(stream);
  fail(stream, error);
}

function reportWritten(stream, callbacks) {
  const state = stream._writableState;
  if (state.needDrain && state.length === 0 && !state.ending && !stream.destroyed) {
    state.needDrain = false;
    stream.emit('drain');
  }
  state.owed--;
  callbacks.forEach((callback) => callback(null));
  if (stream.destroyed) {
    failQueuedWrites(stream);
  }
  tryToFinish(stream, true);
}

// Writes in a row with the same callback, or with none, share a tick.
function reportOnTick(stream, callbacks) {
  const state = stream._writableState;
  const hasNews = stream.destroyed || (state.needDrain && state.length === 0);
  const joins = state.report && callbacks.every((callback) => callback === state.report[0]);
  if (joins || (callbacks.length === 0 && !hasNews)) {
    state.report?.push(...callbacks);
    state.owed--;
    tryToFinish(stream, true);
    return;
  }
  state.report = callbacks;
  host.nextTick(function afterWrite() {
    state.report = null;
    reportWritten(stream, callbacks);
  });
}

function written(stream, writes, error) {
  const state = stream._writableState;
  const inCall = state.sync;
  const callbacks = writes.map((write) => write.callback).filter(Boolean);
  state.writing = false;
  state.length -= writes.reduce((sum, write) => sum + write.size, 0);
  if (error) {
    lifeOf(stream).errored ??= error;
    if (inCall) {
      host.nextTick(writeFailed, stream, callbacks, error);
    } else {
      writeFailed(stream, callbacks, error);
    }
    return;
  }
  state.owed++;
  sendQueued(stream);
  (inCall ? reportOnTick : reportWritten)(stream, callbacks);
}

function canFinish(stream) {
  const state = stream._writableState;
  const { constructed, errored, destroyed } = lifeOf(stream);
  const isIdle = !state.writing && state.queue.length === 0;
  return state.ending && !state.finished && isIdle && constructed && !errored && !destroyed;
}

function finish(stream) {
  const state = stream._writableState;
  state.finished = true;
  state.endCallbacks.splice(0).forEach((callback) => callback(null));
  stream.emit('finish');
  destroyIfDone(stream);
}

// `owed` is never paid back here, so that nothing else can finish the stream.
function runFinal(stream) {
  const state = stream._writableState;
  let inCall = true;
  let called = false;
  function done(error) {
    if (called) {
      fail(stream, error ?? streamError('ERR_MULTIPLE_CALLBACK'));
      return;
    }
    called = true;
    if (error) {
      state.endCallbacks.splice(0).forEach((callback) => callback(error));
      fail(stream, error, inCall);
    } else if (canFinish(stream)) {
      stream.emit('prefinish');
      const emitFinish = () => finish(stream);
      host.nextTick(emitFinish);
    }
  }
  state.owed++;
  try {
    stream._final(done);
  } catch (error) {
    done(error);
  }
  inCall = false;
}

function tryToFinish(stream, onTick) {
  const state = stream._writableState;
  if (!canFinish(stream)) {
    return;
  }
  if (!state.finalCalled) {
    state.finalCalled = true;
    if (stream._final) {
      runFinal(stream);
    } else {
      stream.emit('prefinish');
    }
  }
  if (state.owed > 0) {
    return;
  }
  function emitFinish() {
    if (canFinish(stream)) {
      finish(stream);
    }
  }
  state.owed++;
  if (onTick) {
    host.nextTick(emitFinish);
  } else {
    emitFinish();
  }
}

module.exports = { accept, sendQueued, tryToFinish, failQueuedWrites };
