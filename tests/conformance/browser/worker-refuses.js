// The errors of calls that are refused, inside a worker and out.
const urlOf = (text, type = 'text/javascript') => URL.createObjectURL(new Blob([text], { type }));
function attempt(action) {
  try {
    action();
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}

function inside() {
  const buffer = new ArrayBuffer(1);
  const { port1, port2 } = new MessageChannel();
  attempt(() => self.importScripts('x.js'));
  attempt(() => new Worker('x.js'));
  attempt(() => postMessage());
  attempt(() => postMessage(1, '*'));
  attempt(() => postMessage(1, [1]));
  attempt(() => postMessage(1, [{}]));
  attempt(() => postMessage(buffer, [buffer, buffer]));
  attempt(() => postMessage(port1));
  attempt(() => postMessage(1, [port1, port1]));
  attempt(() => port1.postMessage(1, [port1]));
  attempt(() => structuredClone(Symbol('s')));
  postMessage(1, [buffer, port2]);
  attempt(() => postMessage(buffer));
  attempt(() => postMessage(1, [buffer]));
  attempt(() => postMessage(1, [port2]));
  attempt(() => window);
  attempt(() => document);
  attempt(() => localStorage);
  attempt(() => requestIdleCallback);
  fetch('x.json').catch((error) => console.log(error.message));
}

attempt(() => new Worker());
attempt(() => new Worker('x.js', { type: 'other' }));
attempt(() => new Worker('http://['));
attempt(() => URL.createObjectURL('text'));
const worker = new Worker(urlOf(`${attempt}; (${inside})()`));
attempt(() => worker.postMessage({ method: () => 1 }));
attempt(() => worker.postMessage(document.body));
attempt(() => structuredClone(() => 1));
