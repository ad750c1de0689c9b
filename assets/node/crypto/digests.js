// Digests, and HMAC (RFC 2104).

const { Buffer } = require('node/buffer');

/** @param {unknown} algorithm such as 'SHA-256' */
function nameOf(algorithm) {
  return String(algorithm).toLowerCase().replace('-', '');
}

/** @param {unknown} algorithm @param {Uint8Array[]} parts @returns {Uint8Array} */
function digestOf(algorithm, ...parts) {
  const digest = host.digest(nameOf(algorithm), new Uint8Array(Buffer.concat(parts)).buffer);
  return Buffer.from(digest ?? host.notModelled(`the hash '${algorithm}'`));
}

/** @param {unknown} algorithm @param {Uint8Array} key */
function paddedKey(algorithm, key) {
  const block = new Uint8Array(/384|512/.test(nameOf(algorithm)) ? 128 : 64);
  block.set(key.length > block.length ? digestOf(algorithm, key) : key);
  return block;
}

/** @param {unknown} algorithm @param {Uint8Array} key
 * @returns {(...parts: Uint8Array[]) => Uint8Array} */
function hmacWith(algorithm, key) {
  const block = paddedKey(algorithm, key);
  const inner = block.map((byte) => byte ^ 0x36);
  const outer = block.map((byte) => byte ^ 0x5c);
  return (...parts) => digestOf(algorithm, outer, digestOf(algorithm, inner, ...parts));
}

module.exports = { nameOf, digestOf, paddedKey, hmacWith };
