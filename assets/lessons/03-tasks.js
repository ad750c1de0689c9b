// title: Macrotasks wait their turn
// host: browser
// show-panes: stack macrotasks waiting
// point: When its timer is due, a callback joins the back of the queue as a macrotask. Each
// point: time round, called a turn, the loop runs one macrotask.
setTimeout(function serveTea() {
  console.log('tea'); //> serveTea was set first but runs last: it was queued only after 100 ms.
}, 100);
setTimeout(function serveToast() {
  console.log('toast'); //> Each turn runs one macrotask, so serveJam waits for the next turn.
}, 0);
setTimeout(function serveJam() {
  console.log('jam'); //> The next turn runs serveJam. Timers with equal delays keep their order.
}, 0);

console.log('ordered'); //> Even 0 ms means later: two macrotasks are queued. serveTea is not due yet.
