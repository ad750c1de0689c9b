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

let turns = 0;
const server = net.createServer((peer) => {
  mark('connection');
  watch('peer', peer, 'data end finish close').on('data', () => peer.write('pong'));
  server.close(() => mark('server closed'));
}).listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1');
  watch('client', client, 'connect ready data end finish close').on('data', () => client.end());
  client.write('ping', () => mark('written'));
  (function count() { log('turn', turns); if (++turns < 8) setImmediate(count); })();
});
