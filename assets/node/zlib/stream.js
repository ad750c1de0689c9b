// The base of Gzip and its like. Each step of a write is one trip to the thread pool.

const { Buffer } = require('node/buffer');
const { Transform, finished } = require('node/stream');
const { Codec, FLUSH } = require('node/zlib/codec');

const TRIP_MS = 0.06;

/** @type {WeakMap<object, number>} The empty chunks that stand for a flush, and of which kind. */
const flushes = new WeakMap();
/** @type {WeakMap<object, any>} */
const codecs = new WeakMap();

/** @typedef {(error?: Error) => void} Done */

class Zlib extends Transform {
  bytesWritten = 0;
  #api;
  /** @type {Action | undefined} The next step, while nobody reads the output. */
  #held;

  /** @param {string} kind @param {object} [options] */
  constructor(kind, options) {
    const codec = new Codec(kind, options ?? {});
    super({ ...options, encoding: null, objectMode: false, writableObjectMode: false });
    codecs.set(this, codec);
    this.#api = `zlib.${kind[0].toLowerCase()}${kind.slice(1)}`;
  }

  /** @param {Uint8Array} input @param {number} flush @param {Done} done */
  #submit(input, flush, done) {
    const { output, rest, isFull, time, error } = codecs.get(this).step(input, flush);
    const stepFinished = () => {
      if (error) {
        this.destroy(error);
        return;
      }
      this.bytesWritten += input.length - rest.length;
      const hasRoom = this.destroyed || output.length === 0 || this.push(output);
      if (isFull && !this.destroyed) {
        this.#held = () => this.#submit(rest, flush, done);
        return hasRoom ? this.#release() : undefined;
      }
      // Input that is left over comes after the end of the compressed data.
      if (rest.length > 0 && !this.destroyed) {
        this.push(null);
      }
      done();
    };
    const label = host.label('io', this.#api, flush === FLUSH.finish ? 'finish' : 'chunk');
    host.pool(label, stepFinished, TRIP_MS, true, { computes: time });
  }

  #release() {
    const step = this.#held;
    this.#held = undefined;
    step?.();
  }

  /** @param {number} size */
  _read(size) {
    this.#release();
    super._read(size);
  }

  /** @param {Uint8Array} chunk @param {string} encoding @param {Done} done */
  _transform(chunk, encoding, done) {
    const { flush, finishFlush } = codecs.get(this);
    const isLast = this.writableEnded && this.writableLength === chunk.length;
    if (this.destroyed) {
      host.nextTick(done);
    } else {
      this.#submit(chunk, isLast ? finishFlush : (flushes.get(chunk) ?? flush), done);
    }
  }

  /** 'finish' does not wait for the last step, which `_flush` begins. @param {Done} done */
  _final(done) {
    done();
  }

  /** @param {Done} done */
  _flush(done) {
    this._transform(Buffer.alloc(0), '', done);
  }

  /** @param {any[]} args the kind of flush and a callback, of which either may be left out */
  flush(...args) {
    const callback = args.find((arg) => typeof arg === 'function');
    if (!this.writableEnded) {
      const marker = Buffer.alloc(0);
      flushes.set(marker, typeof args[0] === 'number' ? args[0] : FLUSH.full);
      this.write(marker, callback);
    } else if (callback && this.writableFinished) {
      host.nextTick(callback);
    } else if (callback) {
      this.once('end', callback);
    }
  }

  reset() {
    codecs.get(this).reset();
  }

  /** @param {Done} [callback] */
  close(callback) {
    if (callback) {
      finished(this, callback);
    }
    this.destroy();
  }
}

module.exports = { Zlib, codecs };
