// title: Review: which queue?
// host: browser
// show-panes: stack microtasks ring waiting engine
// point: Messages and intervals make macrotasks. catch and finally make microtasks, just as
// point: then does.
function onInterval() {
  console.log('interval'); //> Each run of an interval is a macrotask of its own.
  clearInterval(clock);
}
const clock =
  setInterval(onInterval, 100);
window.onmessage = () => {
  console.log('message'); //> A message is a macrotask, even one that a page sends to itself.
};
window.postMessage('hello');
Promise.reject(new Error('offline'))
  .catch(() => {
    console.log('catch'); //> catch makes a microtask, so it overtakes the message posted before it.
  })
  .finally(() => {
    console.log('finally'); //> finally is the next link of the chain, so it is one more microtask.
  });
console.log('script'); //> Four of these functions have yet to run. Press x, and guess their order.
