const { Readable, Transform } = require('node:stream');
const { pipeline } = require('node:stream/promises');

const parse = new Transform({
  objectMode: true,
  transform(text, _, done) {
    isNaN(text) ? done(new TypeError(`not a number: ${text}`)) : done(null, +text);
  },
});
async function* source() {
  for (const text of ['1', '2', 'x', '4']) {
    await new Promise(setImmediate);
    yield text;
  }
}
pipeline(Readable.from(source()), parse, async (numbers) => {
  for await (const n of numbers) console.log('got', n);
}).catch((err) => console.log('failed:', err.message, '| destroyed:', parse.destroyed));
