// The global `crypto`, for random values, which follow --seed, and for Node's digests.

const { completeGlobals, instanceOf } = require('common/names');

const { random } = Math;

/** @template {ArrayBufferView} T @param {T} view */
function getRandomValues(view) {
  const bytes = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
  bytes.set(bytes.map(() => random() * 256));
  return view;
}

function randomUUID() {
  const bytes = getRandomValues(new Uint8Array(16));
  const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  return digits.replace(/(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-');
}

/** @param {unknown} algorithm @param {unknown} data */
function digest(algorithm, data) {
  return require('node/crypto/hash').digestOnPool(algorithm, data);
}

const subtle = host.profile.inBrowser ? {} : { subtle: instanceOf('SubtleCrypto', { digest }) };

module.exports = completeGlobals({ crypto: { getRandomValues, randomUUID, ...subtle } });
