// title: Starving the loop
// host: browser
// point: While microtasks keep coming, no timer, click or screen update gets a turn. Using
// point: setTimeout for runBatch would let the timer in. Press e to try.
let batch = 0;
function runBatch() {
  batch += 1;
  console.log('batch', batch);
  const end = performance.now() + 20;
  while (performance.now() < end);
  if (batch === 4) return; //> Only this limit ends the microtasks. Without it, the timer never runs.
  queueMicrotask(runBatch); //> One more microtask, so the timer goes on waiting.
}
setTimeout(function onTimer() {
  console.log('timer'); //> A 0 ms timer, late by all the batches before it. The page froze that long.
}, 0);
queueMicrotask(runBatch); //> The timer is ready, and only one microtask is ahead of it.
