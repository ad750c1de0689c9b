// title: Review: which queue?
// host: browser
// point: Messages and intervals make tasks. catch and finally make microtasks, just as then
// point: does. Press x to hide what is next, and test yourself.
function onInterval() {
  console.log('interval'); //> Each run of an interval is a task of its own.
  clearInterval(clock);
}
const clock =
  setInterval(onInterval, 100);
window.onmessage = () => {
  console.log('message'); //> A message is a task, even one that a page sends to itself.
};
window.postMessage('hello');
Promise.reject(new Error('offline'))
  .catch(() => {
    console.log('catch'); //> A microtask, so it overtakes the message that was posted before it.
  })
  .finally(() => {
    console.log('finally'); //> The next link of the chain is one more microtask.
  });
console.log('script'); //> Four callbacks are still to run. Which two of them are microtasks?
