// A port's close and its worker's exit come in either order.
const { Worker, isMainThread, workerData, MessageChannel } = require('worker_threads');
if (isMainThread) {
  const { port1, port2 } = new MessageChannel();
  const w = new Worker(__filename, { workerData: port2, transferList: [port2] });
  port1.on('message', m => console.log('port', m));
  port1.on('close', () => console.log('closed'));
  w.on('exit', () => console.log('exit'));
} else setTimeout(() => { workerData.postMessage('late'); workerData.close(); }, 50);
