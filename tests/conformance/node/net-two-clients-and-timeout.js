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

const server = net.createServer((peer) => {
  log('connection');
  peer.on('data', (name) => { log('hello from', String(name)); peer.write('1'); peer.write('2'); });
}).listen(0, '127.0.0.1', () => {
  for (const [name, ms] of [['a', 100], ['b', 200]]) {
    const client = net.connect(server.address().port, '127.0.0.1', () => { log(name, 'connect'); client.write(name); });
    client.on('data', (data) => log(name, 'got', String(data)));
    client.setTimeout(ms, () => { mark(`${name} idle`); client.end(); });
    watch(name, client, 'end close');
  }
  server.unref();
});
