// The parts of `crypto` that show the thread pool at work. Slow keys are placeholders.

const { Buffer } = require('node/buffer');
const { crypto: webcrypto } = require('common/crypto');
const { outOfRange, requireFunction } = require('common/errors');
const { completeModule } = require('common/names');

const MS_PER_ITERATION = 0.0005;
const MOST_REAL_ITERATIONS = 1000;
const SCRYPT_MS = 40;
const RANDOM_MS = 0.06;
const random = Math.random;
const { getRandomValues, randomUUID, subtle } = webcrypto;
let warned = false;

// The same inputs give the same bytes, and other inputs give others.
function placeholderKey(api, inputs, length) {
  if (!warned) {
    warned = true;
    host.note('simulated-key', api);
  }
  let state = 0;
  for (const character of inputs.join('\n')) {
    state = Math.imul(state, 31) + character.codePointAt(0);
  }
  return Buffer.alloc(length).map(() => {
    state = Math.imul(state, 1103515245) + 12345;
    return state >>> 16;
  });
}

function onPool(api, ms, callback, result) {
  requireFunction(callback, 'callback');
  host.pool(host.label('io', api, callback), () => callback(null, result), ms, true);
}

// Demonstrations ask for many iterations only to pass the time, which here is virtual.
function pbkdf2Key(password, salt, iterations, length, digest) {
  const digests = iterations <= MOST_REAL_ITERATIONS && require('node/crypto/digests');
  if (!digests || !digests.isKnown(digest)) {
    return placeholderKey('pbkdf2', [password, salt, iterations, digest], length);
  }
  const hmac = digests.hmacWith(digest, Buffer.from(password));
  return digests.deriveKey(hmac, Buffer.from(salt), iterations, length);
}

function pbkdf2(password, salt, iterations, length, digest, callback) {
  const key = pbkdf2Key(password, salt, iterations, length, digest);
  onPool('pbkdf2', iterations * MS_PER_ITERATION, callback, key);
}

function pbkdf2Sync(password, salt, iterations, length, digest) {
  host.block(iterations * MS_PER_ITERATION);
  return pbkdf2Key(password, salt, iterations, length, digest);
}

function scrypt(password, salt, length, ...rest) {
  onPool('scrypt', SCRYPT_MS, rest.at(-1), placeholderKey('scrypt', [password, salt], length));
}

function scryptSync(password, salt, length) {
  host.block(SCRYPT_MS);
  return placeholderKey('scrypt', [password, salt], length);
}

function randomBytes(length, callback) {
  const bytes = Buffer.alloc(length).map(() => random() * 256);
  if (length === 0 && callback !== undefined) {
    return callback(null, bytes);
  }
  return callback === undefined ? bytes : onPool('randomBytes', RANDOM_MS, callback, bytes);
}

function randomFillSync(view, offset = 0, size = undefined) {
  const bytes = Buffer.from(view.buffer ?? view, view.byteOffset, view.byteLength);
  getRandomValues(bytes.subarray(offset).subarray(0, size));
  return view;
}

function randomFill(view, ...rest) {
  const callback = rest.pop();
  onPool('randomFill', RANDOM_MS, callback, randomFillSync(view, ...rest));
}

// Node draws these from a cache, which the thread pool fills for the first with a callback.
function randomInt(...args) {
  if (typeof args.at(-1) === 'function') {
    host.notModelled('crypto.randomInt with a callback');
  }
  const [least, limit] = args.length > 1 ? args : [0, args[0]];
  if (!(limit > least)) {
    throw outOfRange('max', `greater than the value of "min" (${least})`, limit);
  }
  return least + Math.floor(random() * (limit - least));
}

const timingSafeEqual = (first, second) => Buffer.from(first).equals(Buffer.from(second));
const crypto = {
  pbkdf2, pbkdf2Sync, scrypt, scryptSync, randomBytes, randomUUID, timingSafeEqual,
  randomFill, randomFillSync, randomInt,
  ...(host.recorded('global', 'crypto') && { getRandomValues, subtle, webcrypto }),
  createHash: (algorithm) => require('node/crypto/hash').createHash(algorithm),
  createHmac: (algorithm, key) => require('node/crypto/hash').createHmac(algorithm, key),
};

module.exports = completeModule(crypto, 'crypto');
