// title: Microtasks go first
// chapter: The microtask queue
// intro: A microtask is a callback in a second, more urgent queue. queueMicrotask adds one.
// intro: So can a promise, an object that stands for a result to come: once the result is
// intro: there, the callback given to its then is queued. Promise.resolve() has its result
// intro: already.
// host: browser
// show-panes: stack microtasks macrotasks
// point: Once the stack is empty, all the microtasks run, before any macrotask. Press w to
// point: see why the timer ran last.
setTimeout(() => {
  console.log('task'); //> The timer was queued first but runs last: macrotasks wait for microtasks.
}, 0);
Promise.resolve().then(() => {
  console.log('promise'); //> The script has ended, so the microtasks run, starting with the oldest.
});
queueMicrotask(() => {
  console.log('micro'); //> queueMicrotask uses the same queue as the promise, so this runs second.
});

console.log('script'); //> Three callbacks wait in two queues. The microtasks will go first.
