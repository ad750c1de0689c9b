const { createInterface } = require('readline');
const { Readable } = require('stream');

const input = Readable.from(['one\r', '\ntw', 'o\n\nthree\rfour']);
const lines = createInterface({ input, crlfDelay: Infinity });
lines.on('line', (line) => {
  console.log('line', JSON.stringify(line));
  process.nextTick(() => console.log('tick after', JSON.stringify(line)));
});
lines.on('pause', () => console.log('pause'));
lines.on('close', () => console.log('close'));
input.on('end', () => console.log('input end'));
input.on('close', () => console.log('input close'));
setImmediate(() => console.log('immediate'));
