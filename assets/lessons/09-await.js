// title: await is a then
// host: node
// show-panes: stack microtasks engine timeline
// point: An async function runs at once, up to its await. The rest is a microtask, as with
// point: then. Node 10 spends three microtasks on it. Press h to see.
async function getUser() {
  console.log('get');
}
async function main() {
  console.log('main');
  await getUser(); //> getUser runs at once. Only what follows the await is put off.
  console.log('after await'); //> main is back on the stack, and goes on from where it stopped.
}
main();
Promise.resolve().then(() => {
  console.log('then'); //> await and then share one queue, so their order is the order of queueing.
});
console.log('script'); //> await paused main, not the thread: the script went on to its end.
