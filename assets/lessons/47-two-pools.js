// title: Two kinds of pool
// host: node
// show-panes: stack ring waiting timeline
// point: libuv's pool runs Node's own jobs, and never your JavaScript. For that, make
// point: a pool of workers, and give each a job whenever it is free.
const { Worker, parentPort: port } =
  require('worker_threads');
const jobs = [600, 250, 150];
port?.on('message', function job(n) { //> A worker waits for jobs. It has a loop of its own to wait in.
  const end = Date.now() + n;
  while (Date.now() < end);
  port.postMessage(`job ${n}`); //> This job is JavaScript, so only a worker could take it.
});
function feed(w) {
  if (!jobs.length) return w.unref();
  w.once('message', function got(s) {
    console.log(s); feed(w); //> A reply means that its worker is free, for any job that is left.
  }).postMessage(jobs.shift());
}
if (!port) {
  feed(new Worker(__filename));
  feed(new Worker(__filename));
  require('fs').stat('.', //> Two workers get a job each. Node's own job goes to libuv's pool.
    () => console.log('stat')); //> libuv's pool did the stat. Its threads have no loop for your code.
}
