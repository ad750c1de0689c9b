// title: Idle time
// host: browser
// point: Idle callbacks run when no task is ready, in periods of up to 50 ms.
// point: They need no frame.
// point: A timeout only queues one as a task.
const { log } = console;
function tidy(idle) {
  while (idle.timeRemaining() > 0);
  log('tidy'); //> It stopped when its idle period was used up. Nothing forces it to.
}
function rush() { log('rush'); } //> Its 10 ms timeout made it a task, but it still had to wait for busy.
function busy() {
  const end = performance.now() + 30;
  while (performance.now() < end);
  log('busy'); //> A task goes before idle work. Meanwhile, the timeout of rush ran out.
}
requestIdleCallback(tidy);
requestIdleCallback(rush,
  { timeout: 10 });
setTimeout(busy, 0); //> A task is ready, so the loop is not idle yet.
