process.on('SIGTERM', (name, number) => {
  console.log('got', name, number);
  setTimeout(() => console.log('timer'), 20);
  setImmediate(() => console.log('immediate from the listener'));
});
process.on('SIGINT', () => console.log('never: nothing keeps the loop alive for it'));

setImmediate(() => {
  console.log('sent', process.kill(process.pid, 'SIGTERM'));
  process.nextTick(() => console.log('tick'));
  setImmediate(() => console.log('next immediate'));
});
process.once('beforeExit', () => process.kill(process.pid, 'SIGINT'));
