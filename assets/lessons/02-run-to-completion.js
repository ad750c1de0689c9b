// title: Nothing interrupts a script
// host: browser
// show-panes: stack macrotasks waiting timeline
// point: Code that has started runs to its end. setTimeout sets a timer, but its delay is
// point: only the shortest wait: the callback may run much later.
function ringAlarm() {
  console.log('ring'); //> ringAlarm asked for 10 ms but waited 50: the script had to end first.
}
function blockFor(ms) {
  const end = performance.now() + ms;
  while (performance.now() < end); //> This loop stands for slow work. It blocks: it keeps the one thread busy.
}

setTimeout(ringAlarm, 10);
console.log('busy');
blockFor(50);
console.log('done'); //> ringAlarm was due 40 ms ago, but it cannot interrupt the script.
