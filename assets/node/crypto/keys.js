// Keys from passwords: PBKDF2 (RFC 8018) and scrypt (RFC 7914).

const { Buffer } = require('node/buffer');
const { coded } = require('common/errors');
const { hmacWith, nameOf, paddedKey } = require('node/crypto/digests');

const SCRYPT_BLOCK_BYTES = 128;
const SCRYPT_MOST_BYTES = 32 * 1024 * 1024;

/** @param {any} password @param {any} salt @param {number} iterations @param {number} length
 * @param {unknown} hash @returns {Uint8Array} */
function pbkdf2Key(password, salt, iterations, length, hash) {
  const secret = Buffer.from(password);
  const saltBytes = Buffer.from(salt);
  const key = Buffer.alloc(length);
  const hmac = hmacWith(hash, secret);
  const padded = paddedKey(hash, secret);
  const counter = Buffer.alloc(4);
  for (let done = 0, number = 1; done < key.length; number++) {
    counter.writeUInt32BE(number);
    const block = new Uint8Array(hmac(saltBytes, counter));
    host.sumHmacChain(nameOf(hash), padded.buffer, block.buffer, iterations);
    key.set(block.subarray(0, key.length - done), done);
    done += block.length;
  }
  return key;
}

/** @param {any} options */
function scryptSettings(options) {
  const cost = options?.N || options?.cost || 16384;
  const blockBytes = SCRYPT_BLOCK_BYTES * (options?.r || options?.blockSize || 8);
  const lanes = options?.p || options?.parallelization || 1;
  const isValid = cost > 1 && cost < 2 ** 32 && Number.isInteger(Math.log2(cost))
    && blockBytes > 0 && blockBytes % SCRYPT_BLOCK_BYTES === 0 && lanes >= 1;
  if (!isValid || blockBytes * (cost + 2 + lanes) > (options?.maxmem ?? SCRYPT_MOST_BYTES)) {
    throw coded(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', 'Invalid scrypt params');
  }
  return { cost, blockBytes, lanes };
}

/** @param {any} password @param {any} salt @param {number} length @param {unknown} options */
function scryptKey(password, salt, length, options) {
  const { cost, blockBytes, lanes } = scryptSettings(options);
  const spread = pbkdf2Key(password, salt, 1, blockBytes * lanes, 'sha256');
  for (let start = 0; start < spread.length; start += blockBytes) {
    const block = new Uint8Array(spread.subarray(start, start + blockBytes));
    host.scryptMix(block.buffer, cost);
    spread.set(block, start);
  }
  return pbkdf2Key(password, spread, 1, length, 'sha256');
}

module.exports = { pbkdf2Key, scryptKey };
