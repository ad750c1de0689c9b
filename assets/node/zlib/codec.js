// One use of the zlib library, in the steps that Node takes: each fills at most one output chunk.

const { Buffer } = require('node/buffer');
const { coded, outOfRange, requireType } = require('common/errors');

const FLUSH = { none: 0, full: 3, finish: 4, block: 5 };
const STATUS = { ok: 0, end: 1, needsDictionary: 2, starved: -5 };
/** @type {Record<number, string>} */
const CODES = {
  2: 'Z_NEED_DICT', '-2': 'Z_STREAM_ERROR', '-3': 'Z_DATA_ERROR', '-5': 'Z_BUF_ERROR',
};
const GZIP_FIRST_BYTE = 0x1f;
const USUAL_CHUNK = 16384;
const WIDEST_WINDOW = 15;
/** For each byte of the data in its plain form. */
const DEFLATE_MS = 2e-5;
const INFLATE_MS = 3e-6;

/** @type {Record<string, (bits: number) => number>} How zlib is told the wrapping. */
const WINDOWS = {
  Deflate: (bits) => bits,
  Inflate: (bits) => bits,
  DeflateRaw: (bits) => -Math.max(bits, 9),
  InflateRaw: (bits) => -bits,
  Gzip: (bits) => bits + 16,
  Gunzip: (bits) => bits + 16,
  Unzip: (bits) => bits + 32,
};

/** @param {any} options @param {string} name @param {number} usual @param {number[]} range */
function setting(options, name, usual, [least, most]) {
  const value = options[name] ?? usual;
  requireType(value, `options.${name}`, 'number');
  if (value < least || value > most) {
    const rule = most === Infinity ? `>= ${least}` : `>= ${least} and <= ${most}`;
    throw outOfRange(`options.${name}`, rule, value);
  }
  return Number.isNaN(value) ? usual : Math.trunc(value);
}

/** @param {number} errno @param {string} message */
function failure(errno, message) {
  return Object.assign(new Error(message), { errno, code: CODES[errno] });
}

class Codec {
  /** @type {[boolean, number, number, number, number]} */
  #settings;
  #stream;
  #compresses;
  /** @type {boolean | undefined} Whether one gzip file may follow another. */
  #takesSeveral;
  #chunkSize;
  #room;

  /** @param {string} kind @param {any} options */
  constructor(kind, options) {
    if (options.dictionary !== undefined) {
      host.notModelled("zlib's dictionary option");
    }
    this.#compresses = /^(Gzip|Deflate)/.test(kind);
    this.#takesSeveral = kind === 'Unzip' ? undefined : kind === 'Gunzip';
    this.#chunkSize = setting(options, 'chunkSize', USUAL_CHUNK, [64, Infinity]);
    this.#room = this.#chunkSize;
    this.flush = setting(options, 'flush', FLUSH.none, [FLUSH.none, FLUSH.block]);
    this.finishFlush = setting(options, 'finishFlush', FLUSH.finish, [FLUSH.none, FLUSH.block]);
    this.mostOutput = setting(options, 'maxOutputLength', Infinity, [1, Infinity]);
    const bits = options.windowBits === 0 && !this.#compresses
      ? WIDEST_WINDOW
      : setting(options, 'windowBits', WIDEST_WINDOW, [kind === 'Gzip' ? 9 : 8, WIDEST_WINDOW]);
    this.#settings = [
      this.#compresses,
      WINDOWS[kind](bits),
      setting(options, 'level', -1, [-1, 9]),
      setting(options, 'memLevel', 8, [1, 9]),
      setting(options, 'strategy', 0, [0, 4]),
    ];
    this.#stream = host.zlibOpen(...this.#settings);
    if (this.#compresses) {
      host.note('compressed-bytes');
    }
  }

  reset() {
    this.#stream = host.zlibOpen(...this.#settings);
  }

  /** @param {number} length of all the output so far @returns {Error | undefined} */
  excess(length) {
    if (length <= this.mostOutput) {
      return undefined;
    }
    const message = `Cannot create a Buffer larger than ${this.mostOutput} bytes`;
    return coded(RangeError, 'ERR_BUFFER_TOO_LARGE', message);
  }

  /** @param {ZlibStep} step @param {number} flush */
  #errorIn({ status, message }, flush) {
    if (status === STATUS.ok || status === STATUS.starved) {
      const isCutShort = flush === FLUSH.finish && this.#room > 0;
      return isCutShort ? failure(STATUS.starved, 'unexpected end of file') : undefined;
    }
    const usual = status === STATUS.needsDictionary ? 'Missing dictionary' : 'zlib error';
    return status === STATUS.end ? undefined : failure(status, message ?? usual);
  }

  /**
   * `isFull` says that the output chunk is, so that another step has to follow.
   * @param {Uint8Array} input @param {number} flush
   * @returns {{ output: any, rest: Uint8Array, isFull: boolean, time: number, error?: Error }}
   */
  step(input, flush) {
    const outputs = [];
    let rest = input;
    let step;
    if (input.length > 0) {
      this.#takesSeveral ??= input[0] === GZIP_FIRST_BYTE;
    }
    for (;;) {
      step = host.zlibStep(this.#stream, flush, rest, this.#room);
      outputs.push(Buffer.from(step.output));
      rest = rest.subarray(step.used);
      this.#room -= step.output.byteLength;
      // Zeros after a gzip file are padding.
      if (step.status !== STATUS.end || !this.#takesSeveral || !rest[0] || this.#room === 0) {
        break;
      }
      this.reset();
    }
    const error = this.#errorIn(step, flush);
    const isFull = this.#room === 0;
    const output = Buffer.concat(outputs);
    const used = input.length - rest.length;
    const time = this.#compresses ? used * DEFLATE_MS : output.length * INFLATE_MS;
    this.#room ||= this.#chunkSize;
    return { output, rest, isFull, time, error };
  }
}

module.exports = { Codec, FLUSH, KINDS: Object.keys(WINDOWS) };
