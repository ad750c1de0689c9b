process.on('uncaughtException', (error) => console.log('caught', error.message));
process.on('beforeExit', () => console.log('beforeExit'));
setTimeout(() => {
  setImmediate(() => console.log('unref immediate')).unref();
  process.nextTick(() => console.log('tick'));
  throw new Error('in a timer');
}, 5);
setTimeout(() => {
  setImmediate(() => console.log('second unref immediate')).unref();
  Promise.reject(new Error('a rejection'));
}, 100);
