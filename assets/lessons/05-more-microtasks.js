// title: Microtasks that add more
// host: browser
// point: A new microtask joins the back of its queue: behind older microtasks, but still
// point: ahead of every task.
setTimeout(function onTimer() {
  console.log('task'); //> Only an empty microtask queue lets the loop move on.
}, 0);
queueMicrotask(function mother() {
  console.log('mother');
  queueMicrotask(function child() { //> child() joins the back of the queue, behind aunt().
    console.log('child'); //> Queued after the task, and still ahead of it.
  });
});
queueMicrotask(function aunt() { //> The script queues two microtasks. Watch their queue as mother() runs.
  console.log('aunt'); //> No microtask overtakes another: aunt() was there before child().
});
