// title: Microtasks that add more
// host: browser
// point: A new microtask joins the back of its queue: behind older microtasks, but still
// point: ahead of every task.
const { log } = console;
function task() { log('task'); } //> Only an empty microtask queue lets the loop move on.
function child() { log('child'); } //> Queued after the task, and still ahead of it.
function aunt() { log('aunt'); } //> No microtask overtakes another: aunt was there before child.
function mother() {
  log('mother');
  queueMicrotask(child); //> child joins the back of the queue, behind aunt.
}
setTimeout(task, 0);
queueMicrotask(mother);
queueMicrotask(aunt); //> Two microtasks so far. Watch their queue as mother runs.
