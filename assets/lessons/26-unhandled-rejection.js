// title: Unhandled rejections
// host: node
// point: A rejected promise needs a handler by the time the microtasks run out, or Node
// point: exits. Node 10 and browsers carry on. Press h to see.
const { log } = console;
const a = Promise.reject(Error('a'));
const b = Promise.reject(Error('b'));
function saved() { log('caught'); } //> One rejection is handled. Press p to see whether the other is.
function early() {
  log('early');
  a.catch(saved); //> In time: Node looks for unhandled rejections only after the microtasks.
}
function late() { b.catch(saved); } //> Too late for Node 24, which has exited by now.
Promise.resolve().then(early);
setTimeout(late, 0);
log('script'); //> Two promises are rejected, and neither has a handler yet.
