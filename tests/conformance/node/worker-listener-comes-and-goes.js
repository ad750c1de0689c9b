// A message is lost before a Worker's first listener, but waits once that has been removed.
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename);
  worker.postMessage('lost');
  const steps = [
    () => worker.once('message', (text) => console.log('got', text)).postMessage('heard'),
    () => worker.postMessage('kept'),
    () => worker.on('message', (text) => console.log('got later', text)).postMessage('last'),
  ];
  steps.forEach((step, i) => setTimeout(step, 400 + 100 * i));
  worker.on('exit', async (code) => console.log('exit', code, worker.threadId, await worker.terminate()));
} else {
  parentPort.on('message', (text) => {
    parentPort.postMessage(text);
    if (text === 'last') parentPort.close();
  });
}
