// Hashing. createHash() holds the stack, even in a pipeline; subtle.digest() uses the thread pool.

const { Buffer } = require('node/buffer');
const { Transform } = require('node/stream');
const { digestOf, hmacWith } = require('node/crypto/digests');
const { coded, invalidType } = require('common/errors');
const { complete, prototypeOf } = require('common/names');

const MS_PER_BYTE = 1e-6;
const MS_PER_DIGEST = 0.001;
const TRIP_MS = 0.06;

class Hash extends Transform {
  #digestOf;
  /** @type {Uint8Array[]} */
  #chunks = [];
  #isFinal = false;

  /** @param {(bytes: Uint8Array) => Uint8Array} digestOfAll */
  constructor(digestOfAll) {
    super();
    this.#digestOf = digestOfAll;
  }

  #requireOpen() {
    if (this.#isFinal) {
      throw coded(Error, 'ERR_CRYPTO_HASH_FINALIZED', 'Digest already called');
    }
  }

  /** @returns {any} a Buffer */
  #result() {
    host.compute(MS_PER_DIGEST);
    return this.#digestOf(Buffer.concat(this.#chunks));
  }

  /** @param {unknown} data @param {string} [encoding] */
  update(data, encoding) {
    this.#requireOpen();
    if (typeof data !== 'string' && !ArrayBuffer.isView(data)) {
      const expected = 'of type string or an instance of Buffer, TypedArray, or DataView';
      throw invalidType('data', expected, data);
    }
    const bytes = typeof data === 'string'
      ? Buffer.from(data, encoding)
      : new Uint8Array(data.buffer, data.byteOffset, data.byteLength).slice();
    host.compute(bytes.length * MS_PER_BYTE);
    this.#chunks.push(bytes);
    return this;
  }

  /** @param {string} [encoding] */
  digest(encoding) {
    this.#requireOpen();
    this.#isFinal = true;
    return encoding ? this.#result().toString(encoding) : this.#result();
  }

  /** @param {Uint8Array} chunk @param {string} encoding @param {Action} done */
  _transform(chunk, encoding, done) {
    this.update(chunk);
    done();
  }

  /** @param {Action} done */
  _flush(done) {
    this.push(this.#result());
    done();
  }
}

complete(Hash.prototype, 'node:crypto.Hash.prototype');

/** @param {string} algorithm */
function createHash(algorithm) {
  return new Hash((bytes) => digestOf(algorithm, bytes));
}

/** @param {string} algorithm @param {any} key */
function createHmac(algorithm, key) {
  return new Hash(hmacWith(algorithm, key.type === 'secret' ? key.export() : Buffer.from(key)));
}

/** @param {string | Uint8Array} key @param {string} [encoding] */
function createSecretKey(key, encoding) {
  const bytes = Buffer.from(key, encoding);
  return Object.create(prototypeOf('node:crypto.KeyObject'), {
    type: { value: 'secret' },
    symmetricKeySize: { value: bytes.length },
    export: { value: () => Buffer.from(bytes) },
  });
}

/** Packages that sign tokens tell a secret by this failing. @param {any} key */
function createAsymmetricKey(key) {
  if ((typeof key !== 'string' && !Buffer.isBuffer(key)) || key.includes('-----BEGIN')) {
    host.notModelled('a private or public key');
  }
  throw coded(Error, 'ERR_OSSL_UNSUPPORTED', 'error:1E08010C:DECODER routines::unsupported');
}

/** @param {any} algorithm @param {any} data */
async function digestOnPool(algorithm, data) {
  if (!ArrayBuffer.isView(data) && !(data instanceof ArrayBuffer)) {
    throw invalidType('data', 'an instance of ArrayBuffer, Buffer, TypedArray, or DataView', data);
  }
  const [bytes] = require('common/blob').partsOf(data);
  const digest = new Uint8Array(digestOf(algorithm?.name ?? algorithm, bytes)).buffer;
  const options = { computes: bytes.length * MS_PER_BYTE };
  return await new Promise((resolve) => {
    host.pool(host.label('io', 'subtle.digest', ''), () => resolve(digest), TRIP_MS, true, options);
  });
}

module.exports = { createHash, createHmac, createSecretKey, createAsymmetricKey, digestOnPool };
