// title: Returning a promise costs two
// host: browser
// point: Return a promise from then, and the chain waits two more microtasks: one calls
// point: its then, and one passes its value on. Press p to watch.
const { log } = console;
function wrap() {
  return Promise.resolve('gift'); //> show is not queued yet. A job of the engine's own is queued instead.
}
function show(gift) { log(gift); } //> Had wrap returned plain 'gift', this would have come before beat 2.
let n = 0;
function beat() {
  log('beat', ++n); //> One beat for each round of the queue. Count them until the gift.
  if (n < 4) queueMicrotask(beat);
}
Promise.resolve()
  .then(wrap).then(show);
queueMicrotask(beat); //> beat is a metronome, to measure how long the chain takes.
