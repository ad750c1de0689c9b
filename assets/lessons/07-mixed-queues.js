// title: Each queue feeds the other
// host: browser
// point: A task queued by a microtask goes behind the other tasks. A microtask queued by a
// point: task goes ahead of them.
queueMicrotask(function planAhead() {
  setTimeout(function foldShirts() { //> planAhead runs early, but its timer gets no favour: it joins the back.
    console.log('fold'); //> What counts is when a timer is set, not where it is written.
  }, 0);
});
setTimeout(function washShirts() {
  console.log('wash');
  queueMicrotask(function rinse() { //> rinse is a microtask, so it will overtake both waiting tasks.
    console.log('rinse'); //> Microtasks run after every task, not only after the script.
  });
}, 0);
setTimeout(function dryShirts() { //> The script sets two timers. The one for foldShirts does not exist yet.
  console.log('dry'); //> Its timer was set by the script, before planAhead had run.
}, 0);
