// A loop sees what another thread writes, with Atomics or without.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');

if (isMainThread) {
  const flags = new Int32Array(new SharedArrayBuffer(12));
  const worker = new Worker(__filename, { workerData: flags });
  worker.on('message', (text) => console.log(text));
  while (Atomics.load(flags, 0) === 0);
  console.log('the worker has started', Atomics.wait(flags, 2, 0, 20));
  Atomics.store(flags, 1, 1);
} else {
  Atomics.store(workerData, 0, 1);
  let rounds = 0;
  while (workerData[1] === 0) rounds++;
  parentPort.postMessage(rounds > 0 ? 'the worker has seen the flag' : 'it never waited');
}
