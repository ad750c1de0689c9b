// title: ES modules reverse the order
// host: node
// show-panes: stack ticks microtasks ring engine
// point: Node runs an ES module, such as this .mjs file, inside a microtask. It then
// point: finishes the microtask queue first, so here promises beat nextTick.
process.nextTick(() => {
  console.log('tick'); //> In a plain script (CommonJS), this tick would have run before the promise.
});
Promise.resolve().then(() => {
  console.log('promise'); //> Node is in the middle of the microtasks, and finishes them first.
});

console.log('module');
await null; //> A top-level await pauses the module. The rest of it is one more microtask.
console.log('after await'); //> The code after the await is a microtask too, so the tick still waits.
