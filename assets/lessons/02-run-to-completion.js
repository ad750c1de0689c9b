// title: Nothing interrupts a script
// host: browser
// point: There is one thread, and code that has started runs to its end.
// point: A timer's delay is the least it waits, not the time when it runs.
function ring() {
  console.log('ring'); //> It asked for 10 ms and got 50: it had to wait for an empty stack.
}
setTimeout(ring, 10);
console.log('busy');
const end = performance.now() + 50;
while (performance.now() < end);
console.log('done'); //> ring fell due 40 ms ago, but could not break into the script.
