// Messages that wait for a busy page come in order, ahead of a timer that fell due after them.
const urlOf = (text, type = 'text/javascript') => URL.createObjectURL(new Blob([text], { type }));
const worker = new Worker(urlOf(`onmessage = () => [1, 2, 3].forEach((n) => postMessage(n));
setTimeout(() => postMessage('ready'), 20)`));
worker.onmessage = () => {
  worker.onmessage = ({ data }) => {
    console.log('message', data);
    queueMicrotask(() => console.log('microtask', data));
  };
  setTimeout(() => console.log('timer'), 150);
  worker.postMessage('go');
  const end = Date.now() + 200;
  while (Date.now() < end);
  console.log('page is free');
};
