// title: Animation frames
// chapter: Frames and idle time
// intro: A screen shows a new picture, a frame, about 60 times a second. To render one, the
// intro: browser runs animation callbacks, works out sizes and places (layout), and paints.
// intro: It does so when needed, not after every task. With nothing to run, the loop is
// intro: idle.
// host: browser
// point: requestAnimationFrame queues no task. It adds to a list that the next frame runs
// point: before it paints, about every 16.7 ms.
function moveBall() {
  console.log('move');
  requestAnimationFrame(moveAgain);
  queueMicrotask(() => { //> This frame's list is already closed, so moveAgain waits for the next.
    console.log('micro'); //> Microtasks run between the callbacks of a frame too.
  });
}
function drawBall() {
  console.log('draw'); //> Still the same frame as moveBall: look at the clock.
}
function moveAgain() {
  console.log('again'); //> One frame later. This is how an animation keeps pace with the screen.
}
requestAnimationFrame(moveBall);
requestAnimationFrame(drawBall); //> Neither goes in a task queue. Both wait for the same frame.
