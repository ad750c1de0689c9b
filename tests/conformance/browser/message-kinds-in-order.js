setTimeout(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = (event) => console.log('port', event.data);
  window.onmessage = (event) => console.log('window', event.data);
  port2.postMessage(1);
  postMessage(1, '*');
  port2.postMessage(2);
  postMessage(2, '*');
  scheduler.postTask(() => console.log('postTask'));
  AbortSignal.timeout(0).onabort = () => console.log('abort');
  setTimeout(() => console.log('timeout'));
}, 100);
