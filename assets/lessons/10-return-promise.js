// title: Returning a promise is slower
// host: browser
// show-panes: stack microtasks waiting engine timeline
// point: When a then callback returns a promise, the chain waits for two hidden jobs: one
// point: microtask calls that promise's then, and one passes its value on.
function wrapGift() {
  return Promise.resolve('gift'); //> wrapGift returns a promise, so two hidden jobs must run before openGift.
}
function openGift(gift) {
  console.log(gift); //> If wrapGift had returned plain 'gift', this would have run before beat 2.
}
let beats = 0;
function countBeat() {
  beats += 1;
  console.log('beat', beats); //> countBeat prints one beat each time through the queue: a way to keep time.
  if (beats === 4) return;
  queueMicrotask(countBeat);
}
Promise.resolve()
  .then(wrapGift)
  .then(openGift);
queueMicrotask(countBeat); //> countBeat is a metronome, to measure how long the chain takes.
