// The errors for using a web stream in the wrong state, in each host's words.

const { coded } = require('common/errors');

const READER_GONE = 'This readable stream reader has been released and cannot be used to';
const WRITER_GONE = 'This writable stream writer has been released and cannot be';
const NO_READER = 'The reader is not attached to a stream';
const NO_WRITER = 'Writer is not bound to a WritableStream';
const CANNOT_ENQUEUE =
  'Cannot enqueue a chunk into a readable stream that is closed or has been requested to be closed';
const CLOSING = 'stream that has already been requested to be closed';

/** @type {Record<string, [node: string, browser: string]>} */
const WORDS = {
  secondReader: ['ReadableStream is locked', 'ReadableStreamDefaultReader constructor can only '
    + 'accept readable streams that are not yet locked to a reader'],
  secondWriter: ['WritableStream is locked', 'Cannot create writer when WritableStream is locked'],
  cancelLocked: ['ReadableStream is locked', 'Cannot cancel a locked stream'],
  closeLocked: ['WritableStream is locked', 'Cannot close a locked stream'],
  abortLocked: ['WritableStream is locked', 'Cannot abort a locked stream'],
  pipeLocked: ['The ReadableStream is locked', 'Cannot pipe a locked stream'],
  pipeToLocked: ['The WritableStream is locked', 'Cannot pipe to a locked stream'],
  pipeThroughLocked: ['The WritableStream is locked', "parameter 1's 'writable' is locked"],
  pipeToClosed: ['Destination WritableStream is closed', 'Destination stream closed'],
  enqueueClosed: ['Controller is already closed', CANNOT_ENQUEUE],
  enqueueTerminated: ['Unable to enqueue', CANNOT_ENQUEUE],
  closeReadableTwice: ['Controller is already closed', `Cannot close a readable ${CLOSING}`],
  closeWritableTwice: ['Failure to close WritableStream', `Cannot close a writable ${CLOSING}`],
  closeClosed: ['WritableStream is closed', 'Cannot close a CLOSED writable stream'],
  writeClosing: ['WritableStream is closed', 'Cannot write to a closing writable stream'],
  writeClosed: ['WritableStream is closed', 'Cannot write to a CLOSED writable stream'],
  readerReleased: ['Reader released', `${READER_GONE} monitor the stream's state`],
  readInterrupted: ['Releasing reader', 'Releasing Default reader'],
  readReleased: [NO_READER, `${READER_GONE} read from its previous owner stream`],
  cancelReleased: [NO_READER, `${READER_GONE} cancel its previous owner stream`],
  writerReleased: ['Writer has been released', `${WRITER_GONE} used to monitor the stream's state`],
  writeReleased: [NO_WRITER, `${WRITER_GONE} written to`],
  closeReleased: [NO_WRITER, `${WRITER_GONE} closed`],
  abortReleased: [NO_WRITER, `${WRITER_GONE} aborted`],
  sizeReleased: [NO_WRITER, `${WRITER_GONE} used to get the desiredSize`],
  terminated: ['TransformStream has been terminated', 'The transform stream has been terminated'],
};

/** @param {string} kind @param {string} [call] for a browser to name, as `Class.method` */
function refusal(kind, call) {
  const [inNode, inBrowser] = WORDS[kind];
  if (!host.profile.inBrowser) {
    return coded(TypeError, 'ERR_INVALID_STATE', `Invalid state: ${inNode}`);
  }
  const [owner, method] = call?.split('.') ?? [];
  return new TypeError((call ? `Failed to execute '${method}' on '${owner}': ` : '') + inBrowser);
}

/** @param {string} kind @param {string} [call] */
function refused(kind, call) {
  return Promise.reject(refusal(kind, call));
}

/** @param {string} name @param {unknown} value */
function badSize(name, value) {
  const { code, message } = require('common/errors').invalidValue(name, value);
  return host.profile.inBrowser ? new RangeError(message) : coded(RangeError, code, message);
}

module.exports = { refusal, refused, badSize };
