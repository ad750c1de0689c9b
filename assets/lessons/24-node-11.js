// title: Node before and after 11
// host: node
// point: Since Node 11, ticks and microtasks run after each immediate or timer. Node 10
// point: finished the batch first. Press h to see it.
function onTick() {
  console.log('tick'); //> Since Node 11, this comes right after first(). On 10, after the batch.
}
function onPromise() {
  console.log('promise'); //> In every version, the microtasks follow the ticks.
}
setImmediate(function first() {
  console.log('one');
  process.nextTick(onTick);
  Promise.resolve().then(onPromise); //> Will these run before second()? That depends on the version of Node.
});
setImmediate(function second() { //> Two immediates make one batch for the check phase.
  console.log('two'); //> Since Node 11, the tick and the promise have run. On 10, they still wait.
});
