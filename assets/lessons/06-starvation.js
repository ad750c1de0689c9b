// title: Starving the loop
// host: browser
// point: While microtasks keep coming, no timer, click or paint gets a turn.
// point: Press e and use setTimeout(hog) to let the timer in.
let n = 0;
function hog() {
  console.log('hog', ++n);
  const end = performance.now() + 20;
  while (performance.now() < end);
  if (n < 4) queueMicrotask(hog); //> The timer gets in only once a hog queues no other. Without n < 4: never.
}
setTimeout(function timer() {
  console.log('timer'); //> A 0 ms timer, 80 ms late. A page would have been frozen all that time.
}, 0);
queueMicrotask(hog); //> The timer is ready, and only one microtask is ahead of it.
