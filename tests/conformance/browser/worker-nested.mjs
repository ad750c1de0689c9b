// A worker starts another, relative to its own script. An error climbs through both.
const address = new URL('./parts/nested-outer.js?depth=1', import.meta.url);
const worker = new Worker(address, { name: 'outer' });
worker.onmessage = ({ data }) => console.log(data);
worker.onerror = (event) => console.log('worker.onerror:', event.message, event.lineno);
addEventListener('error', (event) => console.log('window:', event.message));
