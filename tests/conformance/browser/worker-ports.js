// Two workers talk through a channel. A port takes its waiting messages along, and can come back.
const urlOf = (text, type = 'text/javascript') => URL.createObjectURL(new Blob([text], { type }));
const first = new Worker(urlOf(`onmessage = ({ ports: [toSecond], data: { bytes } }) => {
  toSecond.onmessage = ({ data }) => postMessage('first heard ' + data);
  toSecond.postMessage(bytes, [bytes.buffer]);
  postMessage('first has ' + bytes.length + ' left');
}`));
const second = new Worker(urlOf(`onmessage = ({ data: port }) => {
  port.addEventListener('message', ({ data }) => {
    port.postMessage(String(data));
    if (typeof data !== 'string') postMessage('take it back', [port]);
  });
  setTimeout(() => port.start(), 30);
}`));
const { port1, port2 } = new MessageChannel();
const bytes = Uint8Array.of(1, 2, 3);
port1.postMessage('what was waiting');
first.postMessage({ bytes }, { transfer: [port1, bytes.buffer] });
second.postMessage(port2, [port2]);
console.log('page has', bytes.length, 'left');

first.onmessage = ({ data }) => console.log(data);
second.onmessage = ({ ports: [port] }) => setTimeout(() => {
  port.postMessage('the page');
  port.close();
  port.postMessage('too late');
}, 50);
