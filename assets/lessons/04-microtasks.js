// title: Microtasks go first
// host: browser
// point: Promise callbacks and queueMicrotask share a second queue.
// point: It is emptied as soon as the stack is, before any task.
// point: Press w to ask why.
const { log } = console;
function task() { log('task'); } //> Queued first, run last: a task waits until no microtask is left.
function kept() { log('promise'); } //> The stack emptied, so the microtasks start, oldest first.
function micro() { log('micro'); } //> The same queue as the promise's callback, so it comes second.

setTimeout(task, 0);
Promise.resolve().then(kept);
queueMicrotask(micro);
log('script'); //> Three callbacks in two queues, and the microtasks go first.
