// importScripts blocks the worker. No microtask or timer runs inside it.
const worker = new Worker('parts/import-scripts-is-synchronous.worker.js');
worker.onmessage = (event) => console.log(event.data);
