// title: Starving the loop
// host: browser
// show-panes: stack microtasks macrotasks timeline
// point: While microtasks keep coming, no timer, click or screen update gets a turn.
// point: Queueing hogThread with setTimeout would let the timer run. Press e to try.
let rounds = 0;
function hogThread() {
  rounds += 1;
  console.log('hog', rounds);
  const end = performance.now() + 20;
  while (performance.now() < end);
  if (rounds === 4) return; //> Only this limit ends the microtasks. Without it, the timer never runs.
  queueMicrotask(hogThread); //> hogThread queues itself as a microtask again, so the timer keeps waiting.
}
setTimeout(function onTimer() {
  console.log('timer'); //> The 0 ms timer had to wait for every hogThread. The page froze that long.
}, 0);
queueMicrotask(hogThread); //> The timer is ready, and only one microtask is ahead of it.
