const { MessageChannel } = require('node:worker_threads');
const { port1, port2 } = new MessageChannel();

port2.on('message', (message) => {
  console.log('received', message);
  process.nextTick(() => console.log('tick after message'));
  if (message === 'bye') port2.close();
});
port2.on('close', () => console.log('closed'));

const cart = { items: new Map([['tea', 1]]) };
port1.postMessage(cart);
cart.items.set('cake', 2);
port1.postMessage('bye');
console.log('sent', cart);
