const { Readable, Transform, Writable, pipeline } = require('node:stream');

const source = Readable.from(['{"a":1}', '{"a":2}', '{oops', '{"a":4}']);
const parse = new Transform({
  objectMode: true,
  transform(line, encoding, done) {
    try {
      done(null, JSON.parse(line));
    } catch (error) {
      done(error);
    }
  },
});
const sink = new Writable({
  objectMode: true,
  write(row, encoding, done) {
    console.log(row);
    done();
  },
});
for (const [name, stream] of Object.entries({ source, parse, sink })) {
  stream.on('close', () => console.log(name, 'closed'));
}
pipeline(source, parse, sink, (error) => console.log('failed:', error.message));
