// title: Node's six phases
// chapter: Node's loop
// intro: Node runs JavaScript outside a browser. Its loop goes round a ring of stops,
// intro: called phases. In the poll phase it waits for I/O: input and output, such as files
// intro: and the network. The check phase runs immediates, the callbacks given to
// intro: setImmediate.
// host: node
// show-panes: stack ring waiting
// point: Node goes round six phases: timers, pending (nearly always empty), idle/prepare
// point: (for its own use), poll, check and close.
const fs = require('fs');
const channel = new MessageChannel();
channel.port1.on('close', () => {
  console.log('close'); //> The close phase reports what was closed: these ports, or a network socket.
});
fs.stat('.', function onStat() { //> Asking about a file gives the loop some work. Press ↓ to visit each phase.
  console.log('poll'); //> Old guides call the pending phase "I/O callbacks", but this runs in poll.
  setTimeout(() => {
    console.log('timers'); //> The timer was set first but runs last: the loop had to come round again.
  }, 0);
  channel.port1.close();
  channel.port2.close();
  setImmediate(() => { //> I/O callbacks such as onStat run in poll. Then come check, close, timers.
    console.log('check'); //> Check follows poll, so an immediate set in poll beats a timer set there.
  });
});
