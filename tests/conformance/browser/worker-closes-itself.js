// close() lets the task and its microtasks finish. terminate() also drops what is on its way.
const urlOf = (text, type = 'text/javascript') => URL.createObjectURL(new Blob([text], { type }));
const closing = new Worker(urlOf(`onmessage = ({ data }) => {
  setTimeout(() => postMessage('timer'));
  close();
  queueMicrotask(() => postMessage('microtask'));
  postMessage('after close, for ' + data);
}`));
closing.postMessage('first');
closing.postMessage('second');
closing.onmessage = ({ data }) => {
  console.log(data);
  if (data !== 'microtask') return;
  const chatty = new Worker(urlOf('for (let i = 0; i < 5; i++) postMessage(i)'));
  chatty.onmessage = (event) => {
    console.log('chatty', event.data);
    if (event.data === 1) chatty.terminate();
  };
};

const unborn = new Worker(urlOf('postMessage("never")'));
unborn.onmessage = ({ data }) => console.log(data);
unborn.terminate();
unborn.postMessage('ignored');
