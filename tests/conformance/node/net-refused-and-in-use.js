const net = require('net');
const log = console.log;
function mark(name) {
  log(name);
  process.nextTick(() => log(`  tick after ${name}`));
  Promise.resolve().then(() => log(`  promise after ${name}`));
}
function watch(name, emitter, events) {
  for (const event of events.split(' ')) {
    emitter.on(event, (value) => mark(`${name} ${event} ${value?.code ?? ''}`.trim()));
  }
  return emitter;
}

const server = watch('server', net.createServer(), 'listening close');
server.listen(0, '127.0.0.1', () => {
  const { port } = server.address();
  watch('second', net.createServer(), 'error').listen(port, '127.0.0.1').on('error', () => {
    server.close(() => {
      const socket = watch('socket', net.connect(port, '127.0.0.1'), 'connect error close');
      socket.on('error', () => setImmediate(() => log('immediate')));
    });
  });
});
mark('sync');
