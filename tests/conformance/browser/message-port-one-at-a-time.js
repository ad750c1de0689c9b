// A port has one message in the task queue at a time.
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => {
  console.log('port', data);
  setTimeout(() => console.log('timeout from', data));
  if (data === 3) {
    port2.postMessage(4);
    setTimeout(() => console.log('timeout after posting 4'));
  }
};
setTimeout(() => {
  port2.postMessage(1);
  port2.postMessage(2);
  port2.postMessage(3);
  setTimeout(() => console.log('timeout'));
}, 100);
