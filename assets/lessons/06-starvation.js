// title: Starving the loop
// host: browser
// point: While microtasks keep coming, no timer, click or screen update gets a turn. Using
// point: setTimeout for hogThread would let the timer in. Press e to try.
let rounds = 0;
function hogThread() {
  rounds += 1;
  console.log('hog', rounds);
  const end = performance.now() + 20;
  while (performance.now() < end);
  if (rounds === 4) return; //> Only this limit ends the microtasks. Without it, the timer never runs.
  queueMicrotask(hogThread); //> One more microtask, so the timer goes on waiting.
}
setTimeout(function onTimer() {
  console.log('timer'); //> A 0 ms timer, late by all the rounds before it. The page froze that long.
}, 0);
queueMicrotask(hogThread); //> The timer is ready, and only one microtask is ahead of it.
