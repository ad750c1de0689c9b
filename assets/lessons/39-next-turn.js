// title: Making way in Node
// host: node
// show-panes: stack ring waiting timeline
// point: An immediate added during the check phase waits for the next turn, so timers and
// point: I/O get in between. With nextTick they would not. Press t to see.
function sendPart(part) {
  const end = Date.now() + 100;
  while (Date.now() < end);
  console.log('part', part);
  if (part === 3) return;
  setImmediate(sendPart, part + 1); //> This check phase has already begun, so the next part waits a turn.
}
setImmediate(sendPart, 1);
setImmediate(function otherJob() {
  console.log('other'); //> otherJob was queued before this phase began, so it runs in the same turn.
});
setTimeout(function onTimer() { //> Three parts will take 300 ms. Must this timer wait for them all?
  console.log('timer'); //> The timer was due during part 2, and did not have to wait for part 3.
}, 180);
