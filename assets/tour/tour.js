// title: A three-minute tour
// host: node
// point: The whole machine in one program: the stack, the queues, and the ring of Node's loop.
setTimeout(() => {
  console.log('timer');
}, 100);
require('fs').stat('.', () => {
  console.log('file');
  setImmediate(() => {
    console.log('immediate');
  });
});
Promise.resolve().then(() => {
  console.log('promise');
});
process.nextTick(() => {
  console.log('tick');
});
console.log('script');
