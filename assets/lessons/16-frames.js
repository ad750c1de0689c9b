// title: Animation frames
// chapter: Frames and idle time
// intro: A screen shows a new picture, a frame, about 60 times a second. To render one, the
// intro: browser runs animation callbacks, works out sizes and places (layout), and paints.
// intro: It does so when needed, not after every macrotask. With nothing to run, the loop is
// intro: idle.
// host: browser
// show-panes: stack microtasks ring waiting timeline
// point: requestAnimationFrame queues no macrotask. It adds its callback to a list that the
// point: next frame runs before it paints, about every 16.7 ms.
function moveBall() {
  console.log('move');
  requestAnimationFrame(moveAgain);
  queueMicrotask(() => { //> This frame has already begun, so moveAgain waits for the next frame.
    console.log('micro'); //> Microtasks run between the callbacks of a frame too.
  });
}
function drawBall() {
  console.log('draw'); //> drawBall runs in the same frame as moveBall: the clock has not moved.
}
function moveAgain() {
  console.log('again'); //> moveAgain runs a frame later. So an animation keeps pace with the screen.
}
requestAnimationFrame(moveBall);
requestAnimationFrame(drawBall); //> moveBall and drawBall are not macrotasks. Both wait for the same frame.
