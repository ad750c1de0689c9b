// title: Node before and after 11
// host: node
// show-panes: stack ticks microtasks ring timeline
// point: Since Node 11, ticks and microtasks run after each immediate or timer. Node 10 ran
// point: the whole batch of immediates first. Press h to see it.
function onTick() {
  console.log('tick'); //> Since Node 11, the tick runs right after first(). In 10, after second().
}
function onPromise() {
  console.log('promise'); //> In every version, the microtasks follow the ticks.
}
setImmediate(function first() {
  console.log('one');
  process.nextTick(onTick);
  Promise.resolve().then(onPromise); //> Will the tick and the microtask beat second()? Node's version decides.
});
setImmediate(function second() { //> Two immediates make one batch for the check phase.
  console.log('two'); //> Since Node 11, onTick and onPromise have run by now. In 10, they wait.
});
