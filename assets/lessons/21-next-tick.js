// title: nextTick goes first
// host: node
// point: process.nextTick has a queue of its own. After each callback, Node empties that
// point: one first, then the microtasks, and only then moves on.
const { log } = console;
function timer() { log('timer'); } //> Nothing else was left, so the loop slept in poll until the timer was due.
function soon() { log('immediate'); } //> Despite its name, an immediate waits for the loop's check phase.
function micro() { log('promise'); } //> The ticks are done, so now the microtasks. The loop has not begun yet.
function tick() { log('tick'); } //> Queued last, run first: ticks go even before promises.
setTimeout(timer, 50);
setImmediate(soon);
Promise.resolve().then(micro);
process.nextTick(tick);
log('script'); //> Four callbacks wait in four places, and will run from the top one down.
