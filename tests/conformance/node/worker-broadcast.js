// A broadcast reaches every other channel of its name, in any thread.
const { Worker, isMainThread, parentPort } = require('node:worker_threads');

const channel = new BroadcastChannel('news');
if (isMainThread) {
  const other = new BroadcastChannel('news');
  other.onmessage = ({ data }) => {
    console.log('same thread:', data);
    other.close();
  };
  channel.postMessage('early');
  setImmediate(() => console.log('immediate'));
  new Worker(__filename).on('message', () => channel.postMessage('ping'));
  channel.onmessage = ({ data }) => {
    console.log('main:', data);
    channel.close();
  };
} else {
  channel.onmessage = ({ data }) => {
    channel.postMessage(`${data} pong`);
    channel.close();
  };
  parentPort.postMessage('ready');
}
