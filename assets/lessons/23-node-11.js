// title: Node before and after 11
// host: node
// point: Since Node 11, ticks and microtasks run after each immediate or timer.
// point: Node 10 finished the batch first. Press h to see it.
const { log } = console;
function tick() { log('tick'); } //> Since Node 11, this comes right after one(). On 10, after the batch.
function micro() { log('promise'); } //> In every version, the microtasks follow the ticks.
function one() {
  log('one');
  process.nextTick(tick);
  Promise.resolve().then(micro); //> Will these run before two()? That depends on the version of Node.
}
function two() { log('two'); } //> Since Node 11, the tick and the promise have run. On 10, they still wait.
setImmediate(one);
setImmediate(two); //> Two immediates make one batch for the check phase.
