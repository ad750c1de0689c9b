// The parts of `crypto` that show the thread pool at work.

const { Buffer } = require('node/buffer');
const { crypto: webcrypto } = require('common/crypto');
const { outOfRange, requireFunction } = require('common/errors');
const { completeModule } = require('common/names');
const { addLazyMembers } = require('node/lazy-members');

const MS_PER_ITERATION = 0.0005;
const MOST_ITERATIONS = 2 ** 31 - 1;
const AT_MOST_ONE_PARAMETER = /^(async\s*)?(\w+\s*=>|(function[\s\w]*)?\(\s*\w*\s*\))/;
const SCRYPT_MS = 40;
const RANDOM_MS = 0.06;
const random = Math.random;
const { getRandomValues, randomUUID, subtle } = webcrypto;

const hashing = () => require('node/crypto/hash');
const keys = () => require('node/crypto/keys');

function onPool(api, ms, callback, result) {
  requireFunction(callback, 'callback');
  const options = { computes: ms };
  host.pool(host.label('io', api, callback), () => callback(null, result), 0, true, options);
}

// Demonstrations ask for many iterations only to pass the time. A key that nothing can see is
// given one iteration, which is enough to check the other arguments.
function roundsFor(iterations, isSeen) {
  if (!(iterations >= 1 && iterations <= MOST_ITERATIONS)) {
    throw outOfRange('iterations', `>= 1 && <= ${MOST_ITERATIONS}`, iterations);
  }
  return isSeen ? iterations : 1;
}

function takesResult(callback) {
  const source = typeof callback === 'function' ? Function.prototype.toString.call(callback) : '';
  return !AT_MOST_ONE_PARAMETER.test(source) || /\barguments\b|\[native code\]/.test(source);
}

function pbkdf2(password, salt, iterations, length, digest, callback) {
  const rounds = roundsFor(iterations, takesResult(callback));
  const key = keys().pbkdf2Key(password, salt, rounds, length, digest);
  onPool('pbkdf2', iterations * MS_PER_ITERATION, callback, key);
}

function pbkdf2Sync(password, salt, iterations, length, digest) {
  const rounds = roundsFor(iterations, !host.isResultIgnored());
  host.compute(iterations * MS_PER_ITERATION);
  return keys().pbkdf2Key(password, salt, rounds, length, digest);
}

function scrypt(password, salt, length, ...rest) {
  const callback = rest.pop();
  onPool('scrypt', SCRYPT_MS, callback, keys().scryptKey(password, salt, length, rest[0]));
}

function scryptSync(password, salt, length, options) {
  host.compute(SCRYPT_MS);
  return keys().scryptKey(password, salt, length, options);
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
};

addLazyMembers(crypto, 'node:crypto', {
  createHash: () => hashing().createHash,
  createHmac: () => hashing().createHmac,
  createSecretKey: () => hashing().createSecretKey,
  createPrivateKey: () => hashing().createAsymmetricKey,
  createPublicKey: () => hashing().createAsymmetricKey,
});

module.exports = completeModule(crypto, 'crypto');
