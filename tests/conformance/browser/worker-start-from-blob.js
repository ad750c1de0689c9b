// An inline worker has its own globals, timers and microtasks, and no document.
const source = `
  setTimeout(() => postMessage('timeout 0'), 0);
  Promise.resolve().then(() => postMessage('promise'));
  postMessage('document is ' + typeof document + ', window is ' + typeof window);
  postMessage('secret is ' + typeof secret);
`;
globalThis.secret = 42;
const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
const worker = new Worker(url);
URL.revokeObjectURL(url);
worker.addEventListener('message', (event) => console.log('worker:', event.data));
console.log('end of script');
