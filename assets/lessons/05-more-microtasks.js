// title: Microtasks that add more
// host: browser
// show-panes: stack microtasks macrotasks
// point: A new microtask joins the back of its queue: behind older microtasks, but still
// point: ahead of every macrotask.
setTimeout(function onTimer() {
  console.log('task'); //> onTimer runs last: a macrotask waits until no microtask is left.
}, 0);
queueMicrotask(function mother() {
  console.log('mother');
  queueMicrotask(function child() { //> child() joins the back of the queue, behind aunt().
    console.log('child'); //> child() was queued after the macrotask, but still runs before it.
  });
});
queueMicrotask(function aunt() { //> The script queues two microtasks. Watch their queue as mother() runs.
  console.log('aunt'); //> No microtask overtakes another: aunt() was there before child().
});
