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
  mark(`request ${req.headers['content-length']}`);
  let body = '';
  watch('req', req, 'data end close').on('data', (chunk) => { body += chunk; });
  req.on('end', () => {
    watch('res', res, 'finish close').writeHead(201, { 'Content-Type': 'text/plain' });
    res.write(body);
    res.end('!');
  });
}).listen(0, '127.0.0.1', () => {
  const url = `http://127.0.0.1:${server.address().port}/`;
  const request = http.request(url, { method: 'POST' }, (reply) => {
    mark(`reply ${reply.statusCode} ${Object.keys(reply.headers)}`);
    watch('reply', reply, 'data end close').on('end', () => server.close(() => mark('server closed')));
  });
  watch('client', request, 'socket finish close').end('hello');
});
