// title: Animation frames
// host: browser
// point: requestAnimationFrame queues no task.
// point: It adds to a list that the next frame runs before it paints, about every 16.7 ms.
const { log } = console;
function move() {
  log('move');
  requestAnimationFrame(again);
  queueMicrotask(micro); //> This frame's list is already closed, so again() waits for the next.
}
function micro() { log('micro'); } //> Microtasks run between the callbacks of a frame too.
function draw() { log('draw'); } //> Still the same frame as move: look at the clock.
function again() { log('again'); } //> One frame later. This is how an animation keeps pace with the screen.
requestAnimationFrame(move);
requestAnimationFrame(draw); //> Neither is in a task queue. Both wait for the same frame.
