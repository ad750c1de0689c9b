// A worker has its own console, clock and rejections, but shares its blob: URLs with the page.
const urlOf = (text, type = 'text/javascript') => URL.createObjectURL(new Blob([text], { type }));
async function inside(library) {
  console.log(String(self), self instanceof EventTarget, self === globalThis, location.protocol);
  console.log(self instanceof self.WorkerGlobalScope, typeof SharedArrayBuffer, typeof alert);
  console.log(typeof navigator.hardwareConcurrency, navigator.userAgent.includes('Chrome'));
  console.log('young clock', performance.now() < 250, new Event('x').timeStamp < 250);
  console.log('same date', Math.abs(performance.timeOrigin + performance.now() - Date.now()) < 20);
  self.importScripts(library);
  const response = await fetch(library);
  console.log(self.answer, response.headers.get('content-type'), await response.text());
  onunhandledrejection = (event) => {
    event.preventDefault();
    console.log('unhandled', event.reason);
    scheduler.postTask(() => postMessage(URL.createObjectURL(new Blob(['done']))));
  };
  Promise.reject('on purpose');
}

setTimeout(() => {
  const worker = new Worker(urlOf(`(${inside})('${urlOf('answer = 42')}')`));
  worker.onmessage = async (event) => {
    const response = await fetch(event.data);
    console.log(await response.text(), event.target === worker, event.source, event.origin);
  };
}, 300);
