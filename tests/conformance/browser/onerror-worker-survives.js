// A throw reaches worker.onerror, a rejection does not, and the worker lives on after both.
const worker = new Worker('parts/onerror-worker-survives.worker.js');
worker.onmessage = (event) => console.log('message:', event.data);
worker.onerror = (event) => {
  console.log('error:', event.message, 'at line', event.lineno, 'with error', String(event.error));
  event.preventDefault();
  worker.postMessage('reject');
  setTimeout(() => worker.postMessage('still there?'), 100);
};
worker.postMessage('throw');
