// title: ES modules turn it round
// host: node
// point: Node runs an ES module, such as this .mjs file, inside a microtask. That queue is
// point: emptied first, so here promises beat nextTick.
process.nextTick(() => {
  console.log('tick'); //> In a plain script (CommonJS), this would have come before the promise.
});
Promise.resolve().then(() => {
  console.log('promise'); //> Node is in the middle of the microtasks, and finishes them first.
});

console.log('module');
await null; //> A top-level await pauses the module. Its rest is one more microtask.
console.log('after await'); //> This is a microtask too, so the tick still waits.
