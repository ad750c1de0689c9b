import { EventEmitter, on } from 'node:events';

const bus = new EventEmitter({ captureRejections: true });
bus.on('order', async (item) => {
  if (item === 'unicorn') throw new Error('out of stock');
});
setImmediate(() => ['tea', 'cake', 'unicorn'].forEach((item) => bus.emit('order', item)));

try {
  for await (const [item] of on(bus, 'order')) console.log('order', item);
} catch (err) {
  console.log('loop ended:', err.message);
}
console.log('listeners left', bus.listenerCount('order'));
