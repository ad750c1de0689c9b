// process.stdout and process.stderr. They write at once, as they do to a file, and never close.

const { complete, kindOf } = require('common/names');
const { Writable } = require('node/stream');
const { revive } = require('node/stream/writable');

/** @param {string | Uint8Array} chunk @param {string} encoding */
function textOf(chunk, encoding) {
  const isText = typeof chunk === 'string' && /^utf-?8$/i.test(encoding);
  return isText ? chunk : require('node/buffer').Buffer.from(chunk, encoding).toString();
}

/** The console goes round the stream, which is quicker, until a program could tell.
 * @param {any} stream @param {number} fd */
function rerouteConsoleOnDemand(stream, fd) {
  const reroute = () => require('common/console').redirect(fd, stream);
  let { write } = stream;
  Object.defineProperty(stream, 'write', {
    configurable: true,
    get: () => write,
    set(replacement) {
      write = replacement;
      reroute();
    },
  });
  stream.cork = () => {
    reroute();
    Writable.prototype.cork.call(stream);
  };
}

/** @param {string} name @param {number} fd */
function standardStream(name, fd) {
  const stream = new Writable({
    decodeStrings: false,
    emitClose: false,
    /** @param {string | Uint8Array} chunk @param {string} encoding @param {() => void} done */
    write(chunk, encoding, done) {
      host.write(fd, textOf(chunk, encoding));
      done();
    },
    /** @param {Error | null} error @param {(error: Error | null) => void} done */
    destroy(error, done) {
      done(error);
      revive(stream);
      host.nextTick(function emitClose() {
        stream.emit('close');
      });
    },
  });
  Object.assign(stream, { fd, readable: false, _isStdio: true });
  rerouteConsoleOnDemand(stream, fd);
  return complete(stream, kindOf('process', name)?.owner ?? name);
}

module.exports = { stdout: standardStream('stdout', 1), stderr: standardStream('stderr', 2) };
