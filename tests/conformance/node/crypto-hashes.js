// A hash is worked out on the stack. As a stream it needs only ticks, but `subtle` uses the pool.
const crypto = require('crypto');
const { Readable } = require('stream');

for (const algorithm of ['md5', 'sha1', 'sha256', 'sha512']) {
  for (const length of [0, 55, 56, 200]) {
    console.log(crypto.createHash(algorithm).update('x'.repeat(length)).digest('hex'));
  }
  console.log(crypto.createHmac(algorithm, 'k'.repeat(100)).update('x').digest('hex'));
  console.log(crypto.pbkdf2Sync('secret', 'salt', 3, 40, algorithm).toString('hex'));
}
setImmediate(() => {
  console.log('immediate');
  crypto.randomFill(Buffer.alloc(4), async (error, bytes) => {
    console.log('filled', error, bytes.length);
    process.nextTick(() => console.log('tick'));
    const digest = await crypto.subtle.digest('SHA-1', Buffer.from('a'));
    console.log(Buffer.from(digest).toString('hex'));
  });
});
const hash = crypto.createHash('md5').setEncoding('base64');
Readable.from(['a', 'b']).pipe(hash).on('data', console.log);
console.log(crypto.randomInt(3, 4), globalThis.crypto.randomUUID().length);
