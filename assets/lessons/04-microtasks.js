// title: Microtasks go first
// chapter: The microtask queue
// intro: A microtask is a callback in a second, more urgent queue. queueMicrotask adds one.
// intro: So can a promise, an object that stands for a result to come: once the result is
// intro: there, the callback given to its then is queued. Promise.resolve() has its result
// intro: already.
// host: browser
// point: The microtask queue is emptied as soon as the stack is, before any task. Press w
// point: to ask why.
setTimeout(() => {
  console.log('task'); //> Queued first, run last: a task waits until no microtask is left.
}, 0);
Promise.resolve().then(() => {
  console.log('promise'); //> The stack emptied, so the microtasks start, oldest first.
});
queueMicrotask(() => {
  console.log('micro'); //> The same queue as the promise's callback, so it comes second.
});

console.log('script'); //> Three callbacks in two queues, and the microtasks go first.
