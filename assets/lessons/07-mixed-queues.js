// title: Each queue feeds the other
// host: browser
// point: A task queued by a microtask goes behind the other tasks.
// point: A microtask queued by a task goes ahead of them.
const { log } = console;
function wash() {
  log('wash');
  queueMicrotask(rinse); //> rinse is a microtask, so it will overtake both waiting tasks.
}
function rinse() { log('rinse'); } //> Microtasks run after every task, not only after the script.
function dry() { log('dry'); } //> Its timer was set by the script, before plan had run.
function fold() { log('fold'); } //> What counts is when a timer is set, not where it is written.
queueMicrotask(function plan() {
  setTimeout(fold); //> plan runs early, but its timer gets no favour: it joins the back.
});
setTimeout(wash);
setTimeout(dry); //> Two timers are set. The one for fold does not exist yet.
