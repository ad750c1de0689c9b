// title: Each queue feeds the other
// host: browser
// show-panes: stack microtasks macrotasks
// point: A macrotask queued by a microtask goes behind the other macrotasks. A microtask
// point: queued by a macrotask goes ahead of them.
queueMicrotask(function planAhead() {
  setTimeout(function foldShirts() { //> planAhead runs early, but its timer still joins the back of the queue.
    console.log('fold'); //> foldShirts is written first but runs last, because its timer was set last.
  }, 0);
});
setTimeout(function washShirts() {
  console.log('wash');
  queueMicrotask(function rinse() { //> rinse is a microtask, so it will overtake both waiting macrotasks.
    console.log('rinse'); //> Microtasks run after every macrotask, not only after the script.
  });
}, 0);
setTimeout(function dryShirts() { //> The script sets two timers. The one for foldShirts does not exist yet.
  console.log('dry'); //> dryShirts beats foldShirts: the script set its timer before planAhead ran.
}, 0);
