// Messages that have piled up come port by port, in the order in which the workers were made.
const { Worker, isMainThread, parentPort, workerData } = require('node:worker_threads');

if (isMainThread) {
  const workers = ['first', 'second'].map((name) => new Worker(__filename, { workerData: name }));
  const ready = new Set();
  for (const worker of workers) {
    worker.on('message', (text) => {
      if (text !== 'ready') return console.log(text);
      if (ready.add(worker).size < 2) return;
      setTimeout(() => {
        workers.forEach((each, i) => each.postMessage(i ? [10, 60] : [30, 90]));
        const end = Date.now() + 300;
        while (Date.now() < end);
        setTimeout(() => workers.forEach((each) => each.terminate()), 100);
      }, 20);
    });
  }
} else {
  parentPort.postMessage('ready');
  parentPort.on('message', (delays) => {
    for (const delay of delays) setTimeout(() => parentPort.postMessage(`${workerData} ${delay}`), delay);
  });
}
