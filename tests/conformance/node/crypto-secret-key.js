// How packages that sign tokens find out that a key is a shared secret.
const crypto = require('crypto');

try {
  crypto.createPrivateKey('secret');
} catch (error) {
  console.log(error.code);
}
const key = crypto.createSecretKey(Buffer.from('secret'));
console.log(key instanceof crypto.KeyObject, key.type, key.symmetricKeySize);
console.log(crypto.createHmac('sha256', key).update('text').digest('base64url'));
