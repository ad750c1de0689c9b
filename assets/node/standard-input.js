// process.stdin. A file is read on the thread pool, and a pipe in poll, as a socket is. With no
// input it is what Node makes of `< /dev/null`: a file that ends at its first read.

const { Buffer } = require('node/buffer');
const { complete } = require('common/names');
const { ReadStream } = require('node/fs-streams');
const { operations } = require('node/fs/operations');
const { STANDARD_INPUT } = require('node/fs/store');
const { lifeOf } = require('node/stream/lifecycle');

const PIPE_BYTES = 65536;

const stdin = new ReadStream(undefined, { fd: 0, autoClose: false });
const state = stdin._readableState;
let isWatched = false;
/** After a read that fills its buffer, the same poll phase reads again. */
let hasMore = false;

function readPipe() {
  isWatched = false;
  if (!state.reading) {
    return;
  }
  const buffer = Buffer.alloc(PIPE_BYTES);
  const count = operations.read(0, buffer);
  hasMore = count === PIPE_BYTES;
  stdin.bytesRead += count;
  stdin.push(count > 0 ? buffer.subarray(0, count) : null);
  if (count === 0) {
    stdin.once('end', () => stdin.destroy()).read(0);
  }
}

function watchPipe() {
  if (!isWatched) {
    isWatched = true;
    const watch = hasMore ? host.joinPoll : host.poll;
    watch(host.label('io', 'stdin', 'read'), readPipe, 0, false);
  }
}

// A paused pipe is not read, unless the stream asks for more afterwards.
function stopReading() {
  state.reading &&= !isWatched || stdin.readableFlowing;
}

/** @param {Error | null} error @param {(error: Error | null) => void} done */
function closePipe(error, done) {
  lifeOf(stdin).emitClose = false;
  host.closing(host.label('close', 'stdin', 'close'), () => stdin.emit('close'));
  done(error);
}

// Only the first read shows whether there is any input, and nothing may wait for it sooner.
stdin._read = (/** @type {number} */ size) => {
  if (STANDARD_INPUT.isPipe && STANDARD_INPUT.bytes.length > 0) {
    Object.assign(stdin, { _read: watchPipe, _destroy: closePipe });
    stdin._read();
  } else {
    ReadStream.prototype._read.call(stdin, size);
  }
};

stdin.on('pause', () => host.nextTick(stopReading));

module.exports = { stdin: complete(stdin, 'process.stdin') };
