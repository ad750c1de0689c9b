// pipeTo(). The standard says what a pipe must do, but not when, so each host has its own pace.

const { after, later, chain, adopt, ignoreRejection } = require('common/streams/promises');
const { refusal } = require('common/streams/refusals');

/** @typedef {{ error: unknown } | undefined} Failure */

/** What ends a pipe, and what it then does to each side. */
class Pipe {
  isStopping = false;
  /** @type {Promise<unknown> | undefined} */
  lastWrite;
  result = Promise.withResolvers();

  /** @param {any} source @param {any} sink @param {Record<string, any>} options */
  constructor(source, sink, { preventAbort, preventCancel, preventClose, signal }) {
    this.source = source;
    this.sink = sink;
    this.options = { preventAbort, preventCancel, preventClose };
    this.signal = signal;
    source.lock();
    sink.lock();
    source.isDisturbed = true;
  }

  /** @param {unknown} chunk */
  write(chunk) {
    this.lastWrite = this.sink.write(chunk);
    after(this.lastWrite, function chunkPiped() {}, ignoreRejection);
  }

  /** @param {Failure} failure */
  finish(failure) {
    this.sink.unlock();
    this.source.unlock();
    if (failure) {
      this.result.reject(failure.error);
    } else {
      this.result.resolve(undefined);
    }
  }

  /** @param {unknown} error */
  pipeFailed = (error) => this.finish({ error });

  /** @param {unknown} outcome of the last action @param {Failure} failure */
  finishAfter(outcome, failure) {
    const releasePipe = () => this.finish(failure);
    after(outcome, releasePipe, this.pipeFailed);
  }

  /** @param {Action | undefined} action @param {Failure} failure */
  finishWith(action, failure) {
    return action ? this.finishAfter(action(), failure) : this.finish(failure);
  }

  /** @param {Action | undefined} action @param {Failure} failure */
  finishAfterWrites(action, failure) {
    function writeSettled() {}
    const written = this.lastWrite && after(this.lastWrite, writeSettled, writeSettled);
    const endPipe = () => Promise.resolve(action?.());
    this.finishAfter(action ? chain(written, endPipe) : written, failure);
  }

  /** @param {Action | undefined} action @param {Failure} [failure] */
  stop(action, failure) {
    if (this.isStopping) {
      return;
    }
    this.isStopping = true;
    if (this.sink.isOpen) {
      this.finishAfterWrites(action, failure);
    } else {
      this.finishWith(action, failure);
    }
  }

  /** @param {unknown} error */
  sourceFailed = (error) => {
    this.stop(this.options.preventAbort ? undefined : () => this.sink.abort(error), { error });
  };

  /** @param {unknown} error */
  sinkFailed = (error) => {
    this.stop(this.options.preventCancel ? undefined : () => this.source.cancel(error), { error });
  };

  sourceClosed = () => this.stop(this.options.preventClose ? undefined : () => this.#closeSink());

  #closeSink() {
    const { sink } = this;
    if (sink.isClosing || sink.state === 'closed') {
      return undefined;
    }
    return sink.state === 'errored' ? Promise.reject(sink.error) : sink.close();
  }

  /** @param {unknown[]} actions @returns {Promise<unknown>} */
  allOf(actions) {
    return Promise.all(actions);
  }

  abort() {
    const { source, sink, options } = this;
    const error = this.signal.reason;
    const abortBoth = () => this.allOf([
      ...(options.preventAbort ? [] : [sink.state === 'writable' && sink.abort(error)]),
      ...(options.preventCancel ? [] : [source.state === 'readable' && source.cancel(error)]),
    ]);
    this.stop(abortBoth, { error });
  }

  /** @param {Action} sourceClosed */
  watchSides(sourceClosed) {
    const { source, sink } = this;
    if (sink.isClosing || sink.state === 'closed') {
      this.sinkFailed(refusal('pipeToClosed'));
    }
    if (!this.isStopping) {
      after(source.closed.promise, sourceClosed, this.sourceFailed);
      after(sink.closed.promise, function sinkClosed() {}, this.sinkFailed);
    }
  }
}

/** Node 24 moves all the chunks that are queued and that fit, in one go. */
class NodePipe extends Pipe {
  start() {
    const { source, sink } = this;
    this.pipeNext();
    if (source.state === 'errored') {
      this.sourceFailed(source.error);
    }
    if (sink.state === 'errored') {
      this.sinkFailed(sink.error);
    }
    if (source.state === 'closed') {
      this.sourceClosed();
    }
    this.watchSides(this.sourceClosed);
  }

  pipeNext = () => (this.sink.isFull ? this.awaitRoom() : this.pipeChunks());

  awaitRoom() {
    after(this.sink.ready.promise, this.pipeChunks, ignoreRejection);
  }

  pipeChunks = () => {
    const { source, sink } = this;
    if (this.isStopping) {
      return;
    }
    if (!source.hasChunks) {
      this.awaitChunk();
      return;
    }
    do {
      this.write(source.take());
    } while (source.hasChunks && sink.isOpen && !sink.isFull && !this.isStopping);
    source.pullIfWanted();
    if (source.state !== 'closed') {
      this.pause();
    }
  };

  pause() {
    later(this.pipeNext);
  }

  /** @param {Action} then @param {Action} otherwise */
  forward(then, otherwise) {
    /** @param {unknown} chunk */
    const take = (chunk) => {
      const writeChunk = () => {
        this.write(chunk);
        then();
      };
      later(writeChunk);
    };
    this.source.read({ chunk: take, close: otherwise, fail: otherwise });
  }

  awaitChunk() {
    const { promise, resolve } = Promise.withResolvers();
    this.forward(() => resolve(true), () => resolve(false));
    /** @param {boolean} hasMore */
    const pipeNext = (hasMore) => hasMore && this.pipeNext();
    after(adopt(promise), pipeNext);
  }

  async writesDone() {
    const write = this.lastWrite;
    await write;
    if (write !== this.lastWrite) {
      await this.writesDone();
    }
  }

  /** @param {Action | undefined} action @param {Failure} failure */
  finishAfterWrites(action, failure) {
    const endPipe = () => this.finishWith(action, failure);
    after(this.writesDone(), endPipe, this.pipeFailed);
  }

  /** @param {unknown[]} actions */
  allOf(actions) {
    const followed = actions.map((action) => after(action, function sideEnded() {}));
    return after(Promise.all(followed), function bothEnded() {});
  }
}

/** Later versions go on as soon as there is room, with no microtask in between. */
class LeanPipe extends NodePipe {
  awaitRoom() {
    this.sink.onRoom = () => {
      this.sink.onRoom = undefined;
      this.pipeChunks();
    };
  }

  pause() {
    return this.sink.isFull ? this.awaitRoom() : super.pause();
  }

  awaitChunk() {
    this.forward(this.pipeNext, () => {});
  }

  /** @returns {any} */
  writesDone() {
    return this.lastWrite;
  }
}

/** Chromium reads one chunk whenever there is room, and writes it in a microtask. */
class BrowserPipe extends Pipe {
  #isReading = false;

  start() {
    const { source, sink } = this;
    if (source.state === 'errored') {
      this.sourceFailed(source.error);
    } else if (sink.state === 'errored') {
      this.sinkFailed(sink.error);
    } else if (source.state === 'closed') {
      this.sourceClosed();
    }
    const sourceClosed = () => this.#isReading || this.sourceClosed();
    this.watchSides(sourceClosed);
    this.pipeNext();
  }

  pipeNext = () => {
    const room = this.sink.desiredSize;
    if (this.isStopping || room === null) {
      return;
    }
    if (room <= 0) {
      after(this.sink.ready.promise, this.pipeNext, this.sinkFailed);
      return;
    }
    this.#isReading = true;
    this.source.read({ chunk: this.#take, close: this.sourceClosed, fail: this.sourceFailed });
  };

  /** @param {unknown} chunk */
  #take = (chunk) => {
    const writeChunk = () => {
      if (this.isStopping) {
        return;
      }
      this.#isReading = false;
      this.lastWrite = this.sink.write(chunk);
      after(this.lastWrite, function chunkPiped() {}, this.sinkFailed);
      this.pipeNext();
    };
    later(writeChunk);
  };
}

/** @param {any} source @param {any} sink @param {Record<string, any>} options */
function pipe(source, sink, options) {
  const InNode = host.profile.leanStreams ? LeanPipe : NodePipe;
  const run = new (host.profile.inBrowser ? BrowserPipe : InNode)(source, sink, options);
  if (run.signal?.aborted) {
    run.abort();
    return run.result.promise;
  }
  if (run.signal) {
    require('common/abort').whenAborted(run.signal, () => run.abort());
  }
  run.start();
  return run.result.promise;
}

module.exports = { pipe };
