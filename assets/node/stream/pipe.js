// readable.pipe(): passes chunks on, and pauses the source while any destination is full.

const { listenTo, listenFirst } = require('node/stream/legacy');
const { lifeOf, fail } = require('node/stream/lifecycle');

// Nobody else listens for the error, so the pipe's own listener must not swallow it.
function raiseAgain(destination, error) {
  if (lifeOf(destination) && !lifeOf(destination).errorEmitted) {
    fail(destination, error);
  } else {
    destination.emit('error', error);
  }
}

function pipe(source, destination, options) {
  if (typeof destination.on !== 'function') {
    throw new TypeError('dest.on is not a function');
  }
  const { pipes, awaitingDrain } = source._readableState;
  // Standard output outlives whatever is piped into it.
  const ends = options?.end !== false && !destination._isStdio;
  const disconnect = () => source.unpipe(destination);
  let isConnected = true;
  let awaitsDrains = false;

  function endPipe() {
    return ends ? destination.end() : disconnect();
  }
  function holdBack() {
    if (isConnected && pipes.includes(destination)) {
      awaitingDrain.add(destination);
      source.pause();
    }
    if (isConnected && !awaitsDrains) {
      awaitsDrains = true;
      destination.on('drain', onDrain);
    }
  }
  function onData(chunk) {
    try {
      if (destination.write(chunk) === false) {
        holdBack();
      }
    } catch (error) {
      destination.destroy(error);
    }
  }
  function onDrain() {
    awaitingDrain.delete(destination);
    if (awaitingDrain.size === 0 && source.listenerCount('data') > 0) {
      source.resume();
    }
  }
  function onError(error) {
    disconnect();
    destination.removeListener('error', onError);
    if (destination.listenerCount('error') === 0) {
      raiseAgain(destination, error);
    }
  }
  // One unpipe() undoes one pipe(), even when the same two streams were joined twice.
  function onUnpipe(from, progress) {
    if (from !== source || progress?.hasUnpiped !== false) {
      return;
    }
    progress.hasUnpiped = true;
    isConnected = false;
    stopListening();
    destination.removeListener('drain', onDrain);
    destination.removeListener('error', onError);
    if (awaitingDrain.has(destination)) {
      onDrain();
    }
  }

  pipes.push(destination);
  if (source.readableEnded) {
    host.nextTick(endPipe);
  }
  const stopListening = listenTo([
    [source, 'end', endPipe],
    [destination, 'unpipe', onUnpipe],
    [source, 'data', onData],
    [destination, 'close', disconnect],
    [destination, 'finish', disconnect],
  ]);
  listenFirst(destination, 'error', onError);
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
  const index = pipes.indexOf(destination);
  const chosen = destination ? pipes.splice(index, Number(index >= 0)) : pipes.splice(0);
  if (chosen.length > 0 && pipes.length === 0) {
    source.pause();
  }
  chosen.forEach((each) => each.emit('unpipe', source, { hasUnpiped: false }));
  return source;
}

module.exports = { pipe, unpipe };
