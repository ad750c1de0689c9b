// A port in a message that is never received closes with its worker.
const { Worker, isMainThread, MessageChannel } = require('worker_threads');
if (isMainThread) {
  const { port1, port2 } = new MessageChannel();
  port1.on('message', console.log);
  port1.on('close', () => console.log('closed'));
  new Worker(__filename).postMessage(port2, [port2]);
}
