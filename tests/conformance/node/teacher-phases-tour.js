// Inside an I/O callback the order is fixed.
const fs = require('node:fs');

fs.readFile(__filename, () => {
  console.log('poll');
  setTimeout(() => console.log('timers'), 0);
  setImmediate(() => {
    console.log('check 1');
    Promise.resolve().then(() => console.log('promise between immediates'));
    process.nextTick(() => console.log('tick between immediates'));
  });
  setImmediate(() => console.log('check 2'));
  queueMicrotask(() => console.log('microtask'));
  process.nextTick(console.log, 'tick with %d args', 2);
});
console.log('main');
