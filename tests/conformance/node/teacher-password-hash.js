const crypto = require('node:crypto');
const { promisify } = require('node:util');
const pbkdf2 = promisify(crypto.pbkdf2);

async function login(password, stored) {
  const key = await pbkdf2(password, 'salt', 1000, 32, 'sha256');
  return crypto.timingSafeEqual(key, stored);
}

const stored = crypto.pbkdf2Sync('example', 'salt', 1000, 32, 'sha256');
console.log('key bytes:', stored.length);
Promise.all(['example', 'wrong'].map((p) => login(p, stored))).then((results) => {
  console.log(results);
  crypto.randomBytes(16, (err, token) => console.log('token chars:', token.toString('hex').length));
});
process.nextTick(() => console.log('main thread is free'));
