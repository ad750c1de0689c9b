postMessage(`${self.name} at ${location.pathname}${location.search}`);
const inner = new Worker('nested-inner.js', { name: 'inner', type: 'module' });
inner.onmessage = ({ data }) => postMessage(data);
inner.postMessage(new Map([['when', new Date(0)]]));
