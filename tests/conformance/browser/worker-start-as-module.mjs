// A module worker's port opens at its first await, so a message with no listener yet is lost.
const worker = new Worker(new URL('./parts/start-as-module.worker.mjs', import.meta.url), { type: 'module' });
worker.postMessage(1);
worker.onmessage = ({ data }) => {
  console.log('worker:', data);
  if (data === 'ready') worker.postMessage(2);
};
console.log('end of module');
