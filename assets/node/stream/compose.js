// stream.compose(): a pipeline behind one Duplex, which writes to its head and reads from its tail.

const { coded, invalidValue } = require('common/errors');
const { Duplex } = require('node/stream/duplex');
const { from } = require('node/stream/duplex-from');
const { finished, abandon, isWebStream } = require('node/stream/finished');
const { addAbortSignal } = require('node/stream/lifecycle');
const { startPipeline } = require('node/stream/pipeline');

/** @typedef {Map<string, Function>} Callbacks What waits for each event, if anything does. */

/** @param {Callbacks} waiting @param {string} event @param {unknown[]} args */
function release(waiting, event, ...args) {
  const callback = waiting.get(event);
  waiting.delete(event);
  callback?.(...args);
}

/** @param {any} outer @param {any} head @param {any} tail @param {Callbacks} waiting */
function joinInput(outer, head, tail, waiting) {
  /** @param {unknown} chunk @param {string} encoding @param {Action} callback */
  outer._write = (chunk, encoding, callback) => {
    if (head.write(chunk, encoding)) {
      callback();
    } else {
      waiting.set('drain', callback);
    }
  };
  outer._final = (/** @type {Action} */ callback) => {
    head.end();
    waiting.set('finish', callback);
  };
  head.on('drain', () => release(waiting, 'drain'));
  finished(tail, () => release(waiting, 'finish'));
}

/** @param {any} outer @param {any} tail @param {Callbacks} waiting */
function joinOutput(outer, tail, waiting) {
  function readTail() {
    for (let chunk = tail.read(); chunk !== null; chunk = tail.read()) {
      if (!outer.push(chunk)) {
        return;
      }
    }
    waiting.set('readable', readTail);
  }
  outer._read = readTail;
  tail.on('readable', () => release(waiting, 'readable'));
  tail.on('end', () => outer.push(null));
}

/** @param {any[]} stages */
function behindOne(stages) {
  /** @type {Callbacks} */
  const waiting = new Map();
  let isOver = false;
  const [head] = stages;
  const tail = startPipeline(stages, {}, function pipelineEnded(/** @type {unknown} */ error) {
    isOver = true;
    if (waiting.has('close')) {
      release(waiting, 'close', error);
    } else if (error || (!readable && !writable)) {
      outer.destroy(error);
    }
  });
  const [writable, readable] = [Boolean(head.writable), Boolean(tail.readable)];
  /** @param {unknown} error @param {Function} callback */
  function destroy(error, callback) {
    const cause = error ?? (isOver ? error : require('common/errors').abortError());
    waiting.clear();
    abandon(tail, cause);
    return isOver ? callback(cause) : waiting.set('close', callback);
  }
  const { writableObjectMode } = head;
  const { readableObjectMode } = tail;
  const outer = new Duplex({ writable, readable, writableObjectMode, readableObjectMode, destroy });
  if (writable) {
    joinInput(outer, head, tail, waiting);
  }
  if (readable) {
    joinOutput(outer, tail, waiting);
  }
  return outer;
}

/** @param {any[]} stages */
function composeAll(stages) {
  if (stages.length === 0) {
    throw coded(TypeError, 'ERR_MISSING_ARGS', 'The "streams" argument must be specified');
  }
  if (stages.some(isWebStream)) {
    host.notModelled('stream.compose with a web stream');
  }
  /** @param {unknown} stage @param {number} index */
  function asEnd(stage, index) {
    const isEnd = index === 0 || index === stages.length - 1;
    return isEnd && typeof stage === 'function' ? from(stage) : stage;
  }
  /** @param {any} stage @param {number} index */
  function breaksChain(stage, index) {
    const isStream = stage?._readableState || stage?._writableState;
    const lacksOutput = index < stages.length - 1 && !stage?._readableState;
    return isStream && (lacksOutput || (index > 0 && !stage._writableState));
  }
  const broken = stages.findIndex(breaksChain);
  if (broken >= 0) {
    throw invalidValue(`streams[${broken}]`, stages[broken]);
  }
  return stages.length === 1 ? from(stages[0]) : behindOne(stages.map(asEnd));
}

/** @this {unknown} @param {unknown} stage @param {{ signal?: unknown }} [options] */
function compose(stage, options) {
  const composed = composeAll([this, stage]);
  return options?.signal ? addAbortSignal(options.signal, composed) : composed;
}

module.exports = { compose, composeAll };
