// A hash is worked out on the stack. As a stream it needs only ticks.
const crypto = require('crypto');
const { Readable } = require('stream');

for (const algorithm of ['md5', 'sha1', 'sha256']) {
  for (const length of [0, 55, 56, 200]) {
    console.log(crypto.createHash(algorithm).update('x'.repeat(length)).digest('hex'));
  }
}
setImmediate(() => {
  console.log('immediate');
  crypto.randomFill(Buffer.alloc(4), (error, bytes) => console.log('filled', error, bytes.length));
});
const hash = crypto.createHash('md5').setEncoding('base64');
Readable.from(['a', 'b']).pipe(hash).on('data', console.log);
console.log(crypto.randomInt(3, 4), globalThis.crypto.randomUUID().length);
