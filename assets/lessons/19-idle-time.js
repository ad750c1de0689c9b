// title: Idle time
// host: browser
// point: Idle callbacks run when no task is ready, in periods of up to 50 ms. They need no
// point: frame. A timeout only queues one as a task: it can still be late.
function tidyUp(period) {
  while (period.timeRemaining() > 0);
  console.log('tidy'); //> It stopped when its idle period was used up. Nothing forces it to.
}
function rushJob() {
  console.log('rush'); //> Its 10 ms timeout made it a task, but it still had to wait for busyTask.
}
function busyTask() {
  const end = performance.now() + 30;
  while (performance.now() < end);
  console.log('busy'); //> A task goes before idle work. Meanwhile, the timeout of rushJob ran out.
}
requestIdleCallback(tidyUp);
requestIdleCallback(rushJob, {
  timeout: 10,
});
setTimeout(busyTask, 0); //> With a task ready, the loop is not idle yet.
