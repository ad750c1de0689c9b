import { setImmediate as nextTurn } from 'node:timers/promises';
import { basename } from 'node:path';

console.log('running', basename(import.meta.filename));
process.nextTick(() => console.log('tick 1'));
Promise.resolve().then(() => console.log('promise 1'));
await null;
console.log('after await null');
await nextTurn();
process.nextTick(() => console.log('tick 2'));
queueMicrotask(() => console.log('microtask 2'));
const { EventEmitter } = await import('node:events');
console.log('imported', EventEmitter.name);
try {
  await import('node:nothing');
} catch (error) {
  console.log(error.code);
}
