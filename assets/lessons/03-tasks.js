// title: Tasks wait their turn
// host: browser
// point: When its timer is due, a callback joins the back of the queue as a task, or
// point: macrotask. Each time round, called a turn, the loop runs one task.
setTimeout(function serveTea() {
  console.log('tea'); //> Set first, run last: it joined the queue only when it fell due.
}, 100);
setTimeout(function serveToast() {
  console.log('toast'); //> One turn, one task. serveJam stays in the queue until the next.
}, 0);
setTimeout(function serveJam() {
  console.log('jam'); //> Next turn, next task. Equal delays keep their order.
}, 0);

console.log('ordered'); //> Even 0 ms means later. Two tasks are queued; serveTea is not due yet.
