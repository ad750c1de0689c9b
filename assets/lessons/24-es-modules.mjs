// title: ES modules turn it round
// host: node
// point: An ES module's body already runs inside a microtask.
// point: That queue is emptied first, so here promises beat nextTick.
const { log } = console;
function tick() { log('tick'); } //> In CommonJS, this tick would have come before the promise.
function micro() { log('promise'); } //> Node is in the middle of the microtasks, and finishes them first.

process.nextTick(tick);
Promise.resolve().then(micro);
log('module');
await null; //> A top-level await pauses the module. Its rest is one more microtask.
log('after await'); //> This is a microtask too, so the tick still waits.
