// What a Worker's listener throws is thrown again from a tick, so after all that the worker has left.
const { Worker, isMainThread, parentPort } = require('worker_threads');
if (isMainThread) {
  const worker = new Worker(__filename);
  process.on('uncaughtException', (error) => console.log('caught', error.message));
  worker.on('message', (n) => {
    console.log(n);
    throw new Error(`at ${n}`);
  });
  worker.on('exit', (code) => console.log('exit', code));
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 600);
} else {
  parentPort.postMessage(1);
  parentPort.postMessage(2);
}
