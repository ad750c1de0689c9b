// title: Unhandled rejections
// host: node
// show-panes: stack microtasks ring waiting promises
// point: A rejected promise needs a catch before the microtasks are done, or Node exits.
// point: Node 10 and browsers carry on.
const loadA =
  Promise.reject(new Error('a'));
const loadB =
  Promise.reject(new Error('b'));
function onError() {
  console.log('caught'); //> One is handled. Node 10 and browsers survive the other. Press h to see.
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
