const http = require('http');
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

const server = http.createServer((req, res) => {
  mark(`request ${req.url}`);
  watch('req', req, 'end close');
  watch('res', res, 'finish close').end(req.url);
});
const get = (path, agent) => new Promise((resolve) => {
  const request = http.get({ host: '127.0.0.1', port: server.address().port, path, agent }, resolve);
  watch(path, request, 'close');
});
watch('server', server, 'connection close').listen(0, '127.0.0.1', async () => {
  let turns = 0;
  (function count() { log('turn', turns); if (++turns < 12) setImmediate(count); })();
  for (const [path, agent] of [['/a'], ['/b'], ['/c', false]]) {
    for await (const chunk of await get(path, agent)) mark(`body ${chunk}`);
  }
  server.close();
});
