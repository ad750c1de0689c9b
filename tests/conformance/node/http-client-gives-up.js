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
  watch('req', req, 'aborted error close');
  watch('res', res, 'finish close').on('close', () => server.close(askAgain));
}).listen(0, '127.0.0.1', () => {
  url = `http://127.0.0.1:${server.address().port}/`;
  const request = watch('client', http.get(url, { timeout: 100 }), 'timeout error close');
  request.on('timeout', () => request.destroy());
});
let url;
function askAgain() {
  watch('again', http.get(url), 'socket finish error close');
}
