// title: nextTick goes first
// host: node
// point: process.nextTick queues a tick, which is no microtask: it has its own queue. After
// point: each callback, Node empties that one first, then the microtasks.
setTimeout(() => {
  console.log('timer'); //> Nothing else was left, so the loop slept in poll until the timer was due.
}, 50);
setImmediate(() => {
  console.log('immediate'); //> Despite its name, an immediate waits for the loop's check phase.
});
Promise.resolve().then(() => {
  console.log('promise'); //> Now the microtasks. Node has queueMicrotask too, and it uses this queue.
});
process.nextTick(() => {
  console.log('tick'); //> Queued last, run first: ticks go even before promises.
});
console.log('script'); //> Four callbacks wait in four places, and will run from the top one down.
