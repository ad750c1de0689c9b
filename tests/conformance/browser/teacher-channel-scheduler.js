// How React yields between slices of work.
const { port1, port2 } = new MessageChannel();
const components = ['App', 'Header', 'List', 'Item', 'Footer'];

port1.onmessage = () => {
  console.log('render', components.splice(0, 2).join(' + '));
  if (components.length) port2.postMessage(null);
  else queueMicrotask(() => console.log('commit'));
};
port2.postMessage(null);
console.log('render scheduled');
