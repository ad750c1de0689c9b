// title: Idle time
// host: browser
// show-panes: stack microtasks ring waiting timeline
// point: Idle callbacks run when no macrotask is ready, in periods of up to 50 ms, with no
// point: need for a frame. A timeout only queues one: it can still be late.
function tidyUp(period) {
  while (period.timeRemaining() > 0);
  console.log('tidy'); //> tidyUp chose to stop when its idle period ran out. Nothing forces it to.
}
function rushJob() {
  console.log('rush'); //> After its 10 ms timeout, rushJob became a macrotask, behind busyTask.
}
function busyTask() {
  const end = performance.now() + 30;
  while (performance.now() < end);
  console.log('busy'); //> A macrotask goes before idle work. Meanwhile, rushJob's timeout ran out.
}
requestIdleCallback(tidyUp);
requestIdleCallback(rushJob, {
  timeout: 10,
});
setTimeout(busyTask, 0); //> busyTask is a macrotask that is ready, so the idle callbacks must wait.
