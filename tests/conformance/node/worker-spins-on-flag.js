// A loop that changes nothing is not endless if another thread can end it.
const { Worker, isMainThread, workerData, parentPort } = require('worker_threads');
if (isMainThread) {
  const flag = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(__filename, { workerData: flag });
  worker.on('message', (text) => {
    console.log(text);
    Atomics.store(flag, 0, 1);
  });
} else {
  parentPort.postMessage('spinning');
  while (Atomics.load(workerData, 0) === 0);
  parentPort.postMessage('released');
}
