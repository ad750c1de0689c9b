// Digests, and the keyed ones that are built on them (RFC 2104 and RFC 8018).

const { Buffer } = require('node/buffer');

/** @param {unknown} algorithm such as 'SHA-256' */
function nameOf(algorithm) {
  return String(algorithm).toLowerCase().replace('-', '');
}

/** @param {unknown} algorithm */
function isKnown(algorithm) {
  return host.digest(nameOf(algorithm), new ArrayBuffer(0)) !== undefined;
}

/** @param {unknown} algorithm @param {Uint8Array[]} parts @returns {Uint8Array} */
function digestOf(algorithm, ...parts) {
  const digits = host.digest(nameOf(algorithm), new Uint8Array(Buffer.concat(parts)).buffer);
  return Buffer.from(digits ?? host.notModelled(`the hash '${algorithm}'`), 'hex');
}

/** @param {unknown} algorithm @param {Uint8Array} key
 * @returns {(...parts: Uint8Array[]) => Uint8Array} */
function hmacWith(algorithm, key) {
  const block = new Uint8Array(/384|512/.test(nameOf(algorithm)) ? 128 : 64);
  block.set(key.length > block.length ? digestOf(algorithm, key) : key);
  const inner = block.map((byte) => byte ^ 0x36);
  const outer = block.map((byte) => byte ^ 0x5c);
  return (...parts) => digestOf(algorithm, outer, digestOf(algorithm, inner, ...parts));
}

/** @param {(...parts: Uint8Array[]) => Uint8Array} hmac @param {Uint8Array} salt
 * @param {number} iterations @param {number} length @returns {Uint8Array} */
function deriveKey(hmac, salt, iterations, length) {
  let key = Buffer.alloc(0);
  for (let number = 1; key.length < length; number++) {
    const counter = Buffer.alloc(4);
    counter.writeUInt32BE(number);
    let link = hmac(salt, counter);
    const sum = new Uint8Array(link);
    for (let round = 1; round < iterations; round++) {
      link = hmac(link);
      link.forEach((byte, i) => {
        sum[i] ^= byte;
      });
    }
    key = Buffer.concat([key, sum]);
  }
  return key.subarray(0, length);
}

module.exports = { isKnown, digestOf, hmacWith, deriveKey };
