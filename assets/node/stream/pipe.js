// readable.pipe(): passes chunks on, and pauses the source while any destination is full.

const { lifeOf, fail } = require('node/stream/lifecycle');

// These outlive whatever is piped into them, so they are never ended.
function isStandardStream(stream) {
  const { stdout, stderr } = require('node/process').process;
  return stream === stdout || stream === stderr;
}

// Nobody else listens for the error, so the pipe's own listener must not swallow it.
function raiseAgain(destination, error) {
  if (lifeOf(destination) && !lifeOf(destination).errorEmitted) {
    fail(destination, error);
  } else {
    destination.emit('error', error);
  }
}

function pipe(source, destination, options) {
  const { pipes, awaitingDrain } = source._readableState;
  const ends = options?.end !== false && !isStandardStream(destination);
  const disconnect = () => source.unpipe(destination);

  function endPipe() {
    return ends ? destination.end() : disconnect();
  }
  function holdBack() {
    if (pipes.has(destination)) {
      awaitingDrain.add(destination);
      source.pause();
    }
  }
  function onData(chunk) {
    if (destination.write(chunk) === false) {
      holdBack();
    }
  }
  function onDrain() {
    if (awaitingDrain.delete(destination) && awaitingDrain.size === 0) {
      source.resume();
    }
  }
  function onError(error) {
    disconnect();
    if (destination.listenerCount('error') === 0) {
      raiseAgain(destination, error);
    }
  }

  const listeners = [
    [source, 'end', endPipe],
    [source, 'data', onData],
    [destination, 'drain', onDrain],
    [destination, 'close', disconnect],
    [destination, 'finish', disconnect],
  ];
  pipes.set(destination, function cleanUp() {
    listeners.forEach(([stream, name, listener]) => stream.removeListener(name, listener));
    destination.removeListener('error', onError);
    if (pipes.size > 0) {
      onDrain();
    }
  });
  if (source.readableEnded) {
    host.nextTick(endPipe);
  }
  listeners.forEach(([stream, name, listener]) => stream.on(name, listener));
  destination.prependListener('error', onError);
  destination.emit('pipe', source);
  if (destination.writableNeedDrain) {
    holdBack();
  } else {
    source.resume();
  }
  return destination;
}

function unpipe(source, destination) {
  const { pipes } = source._readableState;
  const chosen = [...pipes].filter(([each]) => !destination || each === destination);
  for (const [each, cleanUp] of chosen) {
    pipes.delete(each);
    if (pipes.size === 0) {
      source.pause();
    }
    cleanUp();
    each.emit('unpipe', source);
  }
  return source;
}

module.exports = { pipe, unpipe, isStandardStream };
