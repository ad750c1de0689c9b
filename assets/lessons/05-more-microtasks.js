// title: Microtasks that add more
// host: browser
// point: A new microtask joins the back of its queue: behind older microtasks, but still
// point: ahead of every task.
setTimeout(function onTimer() {
  console.log('task'); //> Only an empty microtask queue lets the loop move on.
}, 0);
queueMicrotask(function first() {
  console.log('first');
  queueMicrotask(function nested() { //> nested() joins the back of the queue, behind second().
    console.log('nested'); //> Queued after the task, and still ahead of it.
  });
});
queueMicrotask(function second() { //> The script queues two microtasks. Watch their queue as first() runs.
  console.log('second'); //> No microtask overtakes another: second() was there before nested().
});
