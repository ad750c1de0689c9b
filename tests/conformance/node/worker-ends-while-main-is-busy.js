// Node hears first of the end, and then hands over all that waits, with no microtask between.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');

if (isMainThread) {
  const flag = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(__filename, { workerData: flag });
  for (const type of ['online', 'message', 'error', 'exit']) {
    worker.on(type, () => {
      console.log(type);
      Promise.resolve().then(() => console.log('microtask after', type));
    });
  }
  Atomics.wait(flag, 0, 0);
  Atomics.wait(flag, 0, 1, 300);
} else {
  parentPort.postMessage(1);
  Atomics.store(workerData, 0, 1);
  Atomics.notify(workerData, 0);
  throw new Error('boom');
}
