// Workers can make workers. One that is unref'd ends with the thread that made it.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');

if (isMainThread) {
  new Worker(__filename, { workerData: 'idle' }).on('exit', () => console.log('idle exit')).unref();
  new Worker(__filename, { workerData: 'outer' }).on('message', console.log).on('exit', console.log);
} else if (workerData === 'outer') {
  new Worker(__filename, { workerData: 'inner' }).on('message', (text) => {
    parentPort.postMessage(`outer heard ${text}`);
    process.exit(2);
  });
} else {
  parentPort.postMessage(workerData);
  setInterval(() => {}, 1000);
}
