const crypto = require('crypto');
const { promisify } = require('util');

console.log(crypto.pbkdf2Sync('secret', 'salt', 5000, 70, 'sha1').toString('hex'));
console.log(crypto.scryptSync('secret', 'salt', 24, { N: 16, r: 3, p: 2 }).toString('hex'));
(async () => {
  const key = await promisify(crypto.pbkdf2)('secret', 'salt', 30000, 32, 'sha256');
  console.log(Buffer.isBuffer(key), key instanceof Uint8Array, key);
  console.log((await promisify(crypto.scrypt)('secret', 'salt', 16)).toString('base64'));
})();
