// The inside of a worker: how it starts, prints and fails.
//
// Only the main thread can print. A worker sends it one piece of text, and keeps the rest until it
// hears that this has been written. It can hear that only in poll, so a busy worker's lines wait.

const { listen } = require('common/ports');
const { WRITTEN, ONLINE, PRINT, ERROR, packError } = require('node/workers/protocol');

const LOADING_MS = 6; // from being online to the first line of the script
const FIRST_PRINT_MS = 2; // which loads Node's streams
const PRINT_MS = 0.03;
const ERROR_MS = 2; // to load what serializes it

/** @type {{ port: number, data: any, name: string, argv: string[], env: object, missing?: string }} */
const start = host.takeMessage(host.parentPort)?.content;

/** @type {Map<number, string>} What waits, for each stream that has text on its way. */
const kept = new Map();
/** @type {Handle | undefined} */
let handle;
let hasPrinted = false;
let hasKept = false;

/** @param {number} fd @param {string} text */
function send(fd, text) {
  host.sendMessage(host.parentPort, PRINT, { fd, text }, text.replace(/\n$/, ''));
  kept.set(fd, '');
}

/** @param {number} kind @param {number} fd */
function onWritten(kind, fd) {
  const text = kept.get(fd);
  kept.delete(fd);
  if (text) {
    send(fd, text);
  }
  awaitAnswers();
}

/** An answer is shown as a callback only if it lets more text go. */
function awaitAnswers() {
  const isKeeping = [...kept.values()].some(Boolean);
  const labels = [];
  labels[WRITTEN] = isKeeping ? host.label('event', 'console', 'ready again') : 0;
  listen(host.parentPort, labels, onWritten);
  if (kept.size > 0) {
    handle ??= host.openHandle(0);
  } else {
    host.closeHandle(handle);
    handle = undefined;
  }
}

/** @param {number} fd @param {string} text */
function print(fd, text) {
  host.block(hasPrinted ? PRINT_MS : FIRST_PRINT_MS);
  hasPrinted = true;
  const waiting = kept.get(fd);
  if (waiting === undefined) {
    send(fd, text);
  } else {
    kept.set(fd, waiting + text);
    if (!hasKept) {
      host.note('print-waits');
    }
    hasKept = true;
  }
  if (!waiting) {
    awaitAnswers();
  }
}

/** As the worker exits by itself. One that is terminated loses what it has kept. */
function flush() {
  kept.forEach((text, fd) => text && send(fd, text));
  kept.clear();
}

function goOnline() {
  host.listenOnPort(start.port, []);
  host.sendMessage(host.parentPort, ONLINE, undefined);
  host.block(LOADING_MS);
}

function checkFile() {
  if (start.missing) {
    const error = new Error(`Cannot find module '${start.missing}'`);
    throw Object.assign(error, { code: 'MODULE_NOT_FOUND', requireStack: [] });
  }
}

/** @param {unknown} thrown @param {boolean} isRejection */
function reportError(thrown, isRejection) {
  const error = isRejection ? require('common/errors').fromRejection(thrown) : thrown;
  host.block(ERROR_MS);
  host.sendMessage(host.parentPort, ERROR, packError(error));
}

module.exports = { start, goOnline, checkFile, print, flush, reportError };
