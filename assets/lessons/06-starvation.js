// title: Starving the loop
// host: browser
// point: While microtasks keep coming, no timer, click or paint gets a turn.
// point: setTimeout(hog) would let the timer in. Press e to try.
let n = 0;
function hog() {
  console.log('hog', ++n);
  const end = performance.now() + 20;
  while (performance.now() < end);
  if (n < 4) queueMicrotask(hog); //> The timer gets in only when no microtask is left. Without n < 4: never.
}
setTimeout(function timer() {
  console.log('timer'); //> A 0 ms timer, late by all the hogs before it. The page froze that long.
}, 0);
queueMicrotask(hog); //> The timer is ready, and only one microtask is ahead of it.
