const { port1, port2 } = new MessageChannel();
let n = 0;
port2.onmessage = () => {
  console.log('message', ++n);
  if (n < 3) port1.postMessage(0);
  else port1.close();
};
setImmediate(() => console.log('immediate'));
port1.postMessage(0);
