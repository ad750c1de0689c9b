const { Writable } = require('node:stream');

const slow = new Writable({
  highWaterMark: 4,
  write(chunk, encoding, done) {
    console.log('  storing', String(chunk));
    setImmediate(done);
  },
});

let n = 0;
(function produce() {
  while (n < 5) {
    const ok = slow.write(`#${n++}`);
    console.log('write ->', ok, 'buffered', slow.writableLength);
    if (!ok) return slow.once('drain', produce);
  }
  slow.end(() => console.log('end callback'));
})();
slow.on('finish', () => console.log('finish')).on('close', () => console.log('close'));
