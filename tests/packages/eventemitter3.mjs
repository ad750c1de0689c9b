import { EventEmitter } from 'eventemitter3';

const bus = new EventEmitter();
bus.once('job', (name) => console.log('once', name));
bus.on('job', async (name) => {
  console.log('begin', name);
  await null;
  console.log('finish', name);
});

setTimeout(() => bus.emit('job', 'late'), 5);
console.log(bus.emit('job', 'early'));
console.log(bus.emit('error', new Error('nobody listens')));
console.log(bus.listenerCount('job'));
