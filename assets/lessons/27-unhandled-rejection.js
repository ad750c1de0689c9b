// title: Unhandled rejections
// host: node
// point: A rejected promise needs a catch by the time the microtasks run out, or Node
// point: exits. Node 10 and browsers carry on. Press h to see.
const loadA =
  Promise.reject(new Error('a'));
const loadB =
  Promise.reject(new Error('b'));
function onError() {
  console.log('caught'); //> One rejection is handled. Press p to see whether the other is.
}
function catchEarly() {
  console.log('early');
  loadA.catch(onError); //> In time: Node looks for unhandled rejections only after the microtasks.
}
function catchLate() {
  loadB.catch(onError);
}
Promise.resolve().then(catchEarly);
setTimeout(catchLate, 0);
console.log('script'); //> Two promises are rejected, and neither has a catch yet.
