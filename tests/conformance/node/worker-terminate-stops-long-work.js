// A loop that would end some day is cut short too, and its unprinted lines are lost.
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename);
  worker.on('message', () => setTimeout(() => worker.terminate(), 10));
  worker.on('exit', (code) => console.log('exit', code));
} else {
  console.log('first line');
  console.log('second line');
  const end = Date.now() + 50;
  while (Date.now() < end);
  parentPort.postMessage('started');
  let n = 1;
  while (n !== 0) n = (n * 7) % 11;
  parentPort.postMessage('done');
}
