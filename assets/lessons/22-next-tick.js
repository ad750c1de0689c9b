// title: nextTick goes first
// host: node
// show-panes: stack ticks microtasks ring waiting
// point: process.nextTick queues a tick. Ticks are not microtasks: they have their own
// point: queue. After each callback, Node runs the ticks, then the microtasks.
setTimeout(() => {
  console.log('timer'); //> Nothing else was left, so the loop slept in poll until the timer was due.
}, 50);
setImmediate(() => {
  console.log('immediate'); //> Despite its name, an immediate waits for the loop's check phase.
});
Promise.resolve().then(() => {
  console.log('promise'); //> Microtasks come after ticks. Node's queueMicrotask uses this queue too.
});
process.nextTick(() => {
  console.log('tick'); //> The tick was queued last but runs first: ticks go even before promises.
});
console.log('script'); //> Four callbacks wait. They will run as: tick, microtask, immediate, timer.
