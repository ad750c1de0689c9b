// Node's own warnings come on a tick.
const EventEmitter = require('events');

process.on('warning', ({ name, message }) => console.log(name, message));
const emitter = new EventEmitter();
for (let count = 0; count < 12; count++) {
  emitter.on('order', () => {});
}
for (const delay of [2 ** 31, -1, -2, NaN, undefined, null]) {
  setTimeout(() => {}, delay);
}
process.nextTick(() => console.log('tick'));
