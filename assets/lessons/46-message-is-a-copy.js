// title: A message is a copy
// host: node
// show-panes: stack ring waiting variables
// point: postMessage copies its value at once. Each thread then has an object of its own,
// point: and neither sees what the other changes.
const { Worker, parentPort } =
  require('worker_threads');
function onJob(cart) {
  cart.push('milk');
  parentPort.postMessage(cart); //> The worker's cart has no jam. It adds milk, and posts a copy back.
}
if (parentPort) {
  parentPort.once('message', onJob); //> The worker runs the same file, with variables of its own.
} else {
  const cart = ['tea'];
  const w = new Worker(__filename);
  w.on('message', function got(c) {
    console.log('reply', c);
    console.log('mine', cart); //> The milk is only in the reply, and the jam is only here.
  });
  w.postMessage(cart);
  cart.push('jam'); //> The cart was copied as it was posted, so the jam comes too late.
}
