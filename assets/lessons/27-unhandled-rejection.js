// title: Unhandled rejections
// host: node
// show-panes: stack microtasks ring waiting promises
// point: A rejected promise needs a catch before the microtasks are done, or Node exits.
// point: Node 10 and browsers carry on. Press h to see.
const loadA =
  Promise.reject(new Error('a'));
const loadB =
  Promise.reject(new Error('b'));
function onError() {
  console.log('caught'); //> One rejection is handled. Press p to see whether the other is.
}
function catchEarly() {
  console.log('early');
  loadA.catch(onError); //> This catch is in time: Node checks rejections only after the microtasks.
}
function catchLate() {
  loadB.catch(onError);
}
Promise.resolve().then(catchEarly);
setTimeout(catchLate, 0);
console.log('script'); //> Two promises are rejected, and neither has a catch yet.
