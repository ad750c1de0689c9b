// title: await is a then
// host: node
// point: An async function runs at once, up to its await.
// point: The rest is a microtask, as with then.
// point: In Node 10 it took three. Press h to see.
const { log } = console;
async function get() { log('get'); }
async function main() {
  log('main');
  await get(); //> get has already run. Only what follows the await is put off.
  log('after await'); //> main is back on the stack, and goes on from where it stopped.
}
function next() { log('then'); } //> An await and a then use the same queue.
main();
Promise.resolve().then(next);
log('script'); //> await paused main, not the thread: the script went on to its end.
