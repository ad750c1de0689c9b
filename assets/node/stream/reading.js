// How data moves through a readable stream, and which of its events wait for a tick.
// `state.sync` is true inside `_read`: what is pushed there is buffered, not emitted at once.

const { Buffer } = require('node/buffer');
const { lifeOf, fail, destroyIfDone, streamError, invalidChunk, bufferOver } =
  require('node/stream/lifecycle');

function isBroken(stream) {
  const life = lifeOf(stream);
  return life.destroyed || Boolean(life.errored);
}

function flow(stream) {
  let chunk;
  while (stream._readableState.flowing && chunk !== null) {
    chunk = stream.read();
  }
}

function emitReadable(stream) {
  const state = stream._readableState;
  if (!isBroken(stream) && (state.length > 0 || state.ended)) {
    stream.emit('readable');
    state.announced = false;
  }
  state.wanted ||= !state.flowing && !state.ended && state.length <= state.highWaterMark;
  flow(stream);
}

function announce(stream) {
  const state = stream._readableState;
  state.wanted = false;
  if (!state.announced) {
    state.announced = true;
    host.nextTick(emitReadable, stream);
  }
}

function fillBuffer(stream) {
  const state = stream._readableState;
  const isLow = () => state.length < state.highWaterMark || (state.flowing && state.length === 0);
  let before;
  while (!state.ended && !state.reading && isLow() && before !== state.length) {
    before = state.length;
    stream.read(0);
  }
  state.filling = false;
}

function readAhead(stream) {
  const state = stream._readableState;
  if (!state.filling && !state.reading && lifeOf(stream).constructed) {
    state.filling = true;
    host.nextTick(fillBuffer, stream);
  }
}

function endOwnWriting(stream) {
  if (stream.writable) {
    stream.end();
  }
}

function emitEnd(stream) {
  const state = stream._readableState;
  const life = lifeOf(stream);
  if (life.errored || life.closeEmitted || state.endEmitted || state.length > 0) {
    return;
  }
  state.endEmitted = true;
  stream.emit('end');
  if (stream.writable && stream.allowHalfOpen === false) {
    host.nextTick(endOwnWriting, stream);
  } else {
    destroyIfDone(stream);
  }
}

function scheduleEnd(stream) {
  if (!stream._readableState.endEmitted) {
    host.nextTick(emitEnd, stream);
  }
}

function pushEnd(stream) {
  const state = stream._readableState;
  state.reading = false;
  if (state.ended) {
    return;
  }
  const rest = state.decoder?.end();
  if (rest) {
    state.add(rest);
  }
  state.ended = true;
  if (state.sync) {
    const isAwaited = state.flowing || state.wanted || stream.listenerCount('readable') > 0;
    if (isAwaited || !host.profile.leanStreams) {
      announce(stream);
    }
  } else {
    state.wanted = false;
    state.announced = true;
    emitReadable(stream);
  }
}

function deliver(stream, chunk, atFront) {
  const state = stream._readableState;
  if (state.flowing && !state.sync && state.length === 0 && stream.listenerCount('data') > 0) {
    state.awaitingDrain.clear();
    state.dataEmitted = true;
    stream.emit('data', chunk);
  } else {
    state.add(chunk, atFront);
    if (state.wanted) {
      announce(stream);
    }
  }
  readAhead(stream);
}

// The chunk as the stream's readers will see it.
function convert(state, chunk, encoding, atFront) {
  if (state.objectMode) {
    return state.decoder && !encoding && !atFront ? state.decoder.write(chunk) : chunk;
  }
  const isText = typeof chunk === 'string';
  const given = encoding || state.defaultEncoding;
  if (isText && given === state.encoding) {
    return chunk;
  }
  const bytes = isText ? Buffer.from(chunk, given) : bufferOver(chunk ?? Buffer.alloc(0));
  if (atFront) {
    return isText && state.decoder ? bytes.toString(state.encoding) : bytes;
  }
  return state.decoder ? state.decoder.write(bytes) : bytes;
}

function push(stream, chunk, encoding, atFront) {
  const state = stream._readableState;
  if (chunk === null) {
    pushEnd(stream);
    return false;
  }
  const isBytes = chunk === undefined || typeof chunk === 'string' || ArrayBuffer.isView(chunk);
  if (!state.objectMode && !isBytes) {
    fail(stream, invalidChunk(chunk));
    return false;
  }
  const data = convert(state, chunk, encoding, atFront);
  const isEmpty = !state.objectMode && data.length === 0;
  if (state.ended && !atFront && !isEmpty) {
    fail(stream, streamError('ERR_STREAM_PUSH_AFTER_EOF'));
  }
  if (state.endEmitted && atFront && !isEmpty) {
    fail(stream, streamError('ERR_STREAM_UNSHIFT_AFTER_END_EVENT'));
  }
  if (isBroken(stream)) {
    return false;
  }
  state.reading &&= atFront;
  if (isEmpty) {
    readAhead(stream);
  } else {
    deliver(stream, data, atFront);
  }
  return !state.ended && state.hasRoom;
}

function askSource(stream, size) {
  const state = stream._readableState;
  const left = state.length - state.available(size);
  const needed = state.wanted || state.length === 0 || left < state.highWaterMark;
  if (!needed || state.ended || state.reading || isBroken(stream) || !lifeOf(stream).constructed) {
    return;
  }
  state.reading = true;
  state.sync = true;
  state.wanted ||= state.length === 0;
  try {
    stream._read(state.highWaterMark);
  } catch (error) {
    fail(stream, error);
  }
  state.sync = false;
}

function takeChunk(stream, size) {
  const state = stream._readableState;
  const count = state.available(size);
  const chunk = count > 0 ? state.take(count) : null;
  if (chunk === null) {
    state.wanted ||= state.length <= state.highWaterMark;
  } else {
    state.awaitingDrain.clear();
  }
  if (state.length === 0 && !state.ended) {
    state.wanted = true;
  } else if (state.length === 0 && size !== count) {
    scheduleEnd(stream);
  }
  const life = lifeOf(stream);
  if (chunk !== null && !life.errorEmitted && !life.closeEmitted) {
    state.dataEmitted = true;
    stream.emit('data', chunk);
  }
  return chunk;
}

// read(0) takes nothing: it only gets the source going.
function read(stream, size) {
  const state = stream._readableState;
  if (size > state.highWaterMark) {
    state.highWaterMark = 2 ** Math.ceil(Math.log2(size));
  }
  state.announced &&= size === 0;
  if (state.ended && state.length === 0) {
    scheduleEnd(stream);
    return null;
  }
  if (size === 0 && state.wanted && (state.ended || !state.hasRoom)) {
    announce(stream);
    return null;
  }
  if (state.ended && state.available(size) === 0) {
    return null;
  }
  askSource(stream, size);
  return takeChunk(stream, size);
}

module.exports = { push, read, flow, announce, readAhead };
