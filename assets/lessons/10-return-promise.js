// title: Returning a promise costs two
// host: browser
// point: Return a promise from then, and the chain waits two more microtasks: one calls its
// point: then, and one passes its value on. Press p to watch.
function wrapGift() {
  return Promise.resolve('gift'); //> openGift is not queued yet. A microtask of JavaScript's own goes first.
}
function openGift(gift) {
  console.log(gift); //> Had wrapGift returned plain 'gift', this would have come before beat 2.
}
let beats = 0;
function countBeat() {
  beats += 1;
  console.log('beat', beats); //> One beat for each round of the queue. Count them until the gift.
  if (beats === 4) return;
  queueMicrotask(countBeat);
}
Promise.resolve()
  .then(wrapGift)
  .then(openGift);
queueMicrotask(countBeat); //> countBeat is a metronome, to measure how long the chain takes.
