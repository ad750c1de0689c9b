const { port1, port2 } = new MessageChannel();
port2.onmessage = () => {
  console.log('ping');
  port2.postMessage(0);
};
port1.onmessage = () => {
  console.log('pong');
  port1.close();
};
setImmediate(() => console.log('immediate'));
port1.postMessage(0);
