// title: Node's six phases
// host: node
// point: Node goes round six phases: timers, pending (nearly always empty), idle/prepare
// point: (its own), poll, check and close. Press ↓ to visit each.
const { log } = console;
const pipe = new MessageChannel();
function found() {
  log('poll');
  setTimeout(timer, 0);
  pipe.port1.close();
  pipe.port2.close();
  setImmediate(soon); //> Poll runs nearly all I/O callbacks. From here, the ring sets the order.
}
function soon() { log('check'); } //> Check follows poll, so after I/O an immediate always beats a timer.
function gone() { log('close'); } //> The close phase reports handles that were closed: ports and sockets.
function timer() { log('timers'); } //> Set first and run last: the loop had to come round to timers.
pipe.port1.on('close', gone);
require('fs').stat('.', found); //> A file call starts the tour. Watch the token go round the ring.
