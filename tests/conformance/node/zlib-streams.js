// 'finish' comes before the last output, and a stream that nobody reads stops inflating.
const zlib = require('zlib');
const { Readable, Writable, pipeline } = require('stream');

function inflateSlowly() {
  const sink = new Writable({
    highWaterMark: 1,
    write(chunk, encoding, done) {
      console.log('write', chunk.length);
      setTimeout(done, 1);
    },
  });
  const source = Readable.from(['a'.repeat(30000), 'b'.repeat(30000)]);
  pipeline(source, zlib.createGzip(), zlib.createGunzip(), sink, (error) => {
    console.log('pipeline', error);
    pipeline(Readable.from(['junk']), zlib.createGunzip(), new Writable(), (failure) => {
      console.log('pipeline', failure.code);
    });
  });
}

const gzip = zlib.createGzip();
for (const name of ['data', 'finish', 'end', 'close']) {
  gzip.on(name, () => console.log(name, gzip.bytesWritten));
}
gzip.on('close', inflateSlowly);
gzip.write('one', () => console.log('wrote'));
gzip.flush(() => {
  console.log('flushed');
  gzip.end('two', () => console.log('ended'));
});
console.log(gzip instanceof zlib.Gzip, gzip.constructor.name);
