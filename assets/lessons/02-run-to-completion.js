// title: Nothing interrupts a script
// host: browser
// point: Code that has started runs to its end. setTimeout sets a timer, whose delay is the
// point: least that its callback waits, not the time when it runs.
function ringAlarm() {
  console.log('ring'); //> It asked for 10 ms and got 50: it had to wait for an empty stack.
}
function blockFor(ms) {
  const end = performance.now() + ms;
  while (performance.now() < end); //> This stands for slow work. It blocks: it keeps the one thread busy.
}

setTimeout(ringAlarm, 10);
console.log('busy');
blockFor(50);
console.log('done'); //> ringAlarm fell due 40 ms ago, but could not break into the script.
