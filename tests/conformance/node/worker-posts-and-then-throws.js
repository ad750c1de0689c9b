// A message usually arrives before an error that is thrown just after it.
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

if (isMainThread) {
  const worker = new Worker(__filename);
  for (const type of ['message', 'error', 'exit']) worker.on(type, () => console.log(type));
} else {
  parentPort.postMessage('hi');
  throw new Error('boom');
}
