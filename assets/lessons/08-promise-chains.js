// title: Promise chains take turns
// chapter: Promises and await
// intro: A promise is pending until it settles: fulfilled with a value, or rejected with an
// intro: error. then, catch and finally each return a new promise, so they link into a
// intro: chain. An async function returns a promise too, and await pauses it until another
// intro: one settles.
// host: browser
// show-panes: stack microtasks waiting timeline
// point: The function given to new Promise, its executor, runs at once. Each then is queued
// point: only when the link before it is done. Press p to see the promises.
function start(resolve) {
  console.log('executor'); //> The executor is not saved for later: it runs at once, inside new Promise.
  resolve();
}
const ready = new Promise(start);
ready.then(function firstOfA() {
  console.log('a1'); //> As firstOfA ends, secondOfA is queued, behind firstOfB.
}).then(function secondOfA() {
  console.log('a2'); //> Chain A has its second turn: the chains take turns, one link at a time.
});
ready.then(function firstOfB() {
  console.log('b1'); //> As firstOfB ends, secondOfB is queued, behind secondOfA.
}).then(function secondOfB() {
  console.log('b2'); //> Neither chain ran to its end before the other began.
});
console.log('script'); //> There are four then callbacks, but only the first of each chain is queued.
