// The module worker_threads.

const { completeModule } = require('common/names');
const { unpack } = require('common/ports');
const { MessageChannel, MessagePort, receiveMessageOnPort, portFrom } =
  require('node/message-channel');
const { Worker, environmentData } = require('node/workers/worker');

/** What a worker has been given by the thread that made it. */
function inherit() {
  const { start } = require('node/workers/scope');
  const { data } = unpack(start.data, portFrom);
  data.environmentData.forEach((/** @type {unknown} */ value, /** @type {unknown} */ key) => {
    environmentData.set(key, value);
  });
  return { parentPort: portFrom(start.port), workerData: data.workerData, threadName: start.name };
}

/** @param {unknown} key @param {unknown} value */
function setEnvironmentData(key, value) {
  if (value === undefined) {
    environmentData.delete(key);
  } else {
    environmentData.set(key, value);
  }
}

module.exports = completeModule({
  Worker,
  BroadcastChannel: require('node/broadcast-channel').BroadcastChannel,
  MessageChannel,
  MessagePort,
  receiveMessageOnPort,
  setEnvironmentData,
  getEnvironmentData: (/** @type {unknown} */ key) => environmentData.get(key),
  isMainThread: host.threadId === 0,
  threadId: host.threadId,
  ...(host.threadId > 0 && inherit()),
}, 'worker_threads');
