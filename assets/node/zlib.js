// `zlib`, but for Brotli and Zstandard. A call with a callback is a stream that is given one write.

const { Buffer } = require('node/buffer');
const { callable } = require('node/callable');
const { Codec, KINDS } = require('node/zlib/codec');
const { Zlib, codecs } = require('node/zlib/stream');
const { invalidType, requireFunction } = require('common/errors');
const { complete, completeModule } = require('common/names');

/** Anything else is left for the caller to refuse. @param {any} data */
function asBuffer(data) {
  if (ArrayBuffer.isView(data)) {
    return Buffer.from(data.buffer, data.byteOffset, data.byteLength);
  }
  return typeof data === 'string' || data instanceof ArrayBuffer ? Buffer.from(data) : data;
}

/** @param {{ info?: boolean }} [options] */
function refuseInfo(options) {
  if (options?.info) {
    host.notModelled("zlib's info option");
  }
}

/** @param {string} kind @param {unknown} data @param {object} [options] */
function convertNow(kind, data, options) {
  const codec = new Codec(kind, options ?? {});
  const chunks = [];
  let length = 0;
  let step = { rest: asBuffer(data), isFull: true };
  if (!Buffer.isBuffer(step.rest)) {
    const classes = 'Buffer, TypedArray, DataView, or ArrayBuffer';
    throw invalidType('buffer', `of type string or an instance of ${classes}`, data);
  }
  while (step.isFull) {
    const { output, time, error, ...next } = codec.step(step.rest, codec.finishFlush);
    host.compute(time);
    chunks.push(output);
    length += output.length;
    const problem = error ?? codec.excess(length);
    if (problem) {
      throw problem;
    }
    step = next;
  }
  return Buffer.concat(chunks);
}

/** @param {any} stream @param {unknown} data @param {Function} callback */
function convertLater(stream, data, callback) {
  /** @type {Uint8Array[]} */
  const chunks = [];
  let length = 0;
  /** @param {Error} error */
  function fail(error) {
    stream.removeAllListeners('end');
    callback(error);
  }
  stream.on('data', (/** @type {Uint8Array} */ chunk) => {
    chunks.push(chunk);
    length += chunk.length;
    const excess = codecs.get(stream).excess(length);
    if (excess) {
      stream.close();
      fail(excess);
    }
  });
  stream.on('error', fail);
  stream.on('end', () => {
    stream.close();
    callback(null, Buffer.concat(chunks));
  });
  stream.end(asBuffer(data));
}

/** The four exports for one kind, such as Gzip, createGzip, gzip and gzipSync.
 * @param {string} kind */
function exportsFor(kind) {
  const name = kind[0].toLowerCase() + kind.slice(1);
  const { [kind]: Class } = {
    [kind]: class extends Zlib {
      /** @param {object} [options] */
      constructor(options) {
        super(kind, options);
      }
    },
  };
  return {
    [kind]: callable(Class),
    [`create${kind}`]: (/** @type {object} */ options) => new Class(options),
    /** @param {unknown} data @param {any} options @param {any} [callback] */
    [name](data, options, callback) {
      const [given, done] = typeof options === 'function' ? [{}, options] : [options, callback];
      requireFunction(done, 'callback');
      refuseInfo(given);
      convertLater(new Class(given), data, done);
    },
    /** @param {unknown} data @param {object} [options] */
    [`${name}Sync`](data, options) {
      refuseInfo(options);
      return convertNow(kind, data, options);
    },
  };
}

complete(Zlib.prototype, 'Zlib.prototype');

// The record of Node's names has the values of these.
const constants = {};

module.exports = completeModule(Object.assign({ constants }, ...KINDS.map(exportsFor)), 'zlib');
