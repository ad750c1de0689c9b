const { AsyncLocalStorage } = require('node:async_hooks');
const http = require('node:http');

const side = new AsyncLocalStorage();
const say = (where) => console.log(where, side.getStore());

const server = http.createServer((request, response) => {
  say('request');
  side.run('handler', () => {
    request.on('data', () => say('body'));
    setTimeout(() => response.end('ok', () => say('sent')), 30);
  });
});

function post() {
  const options = { port: server.address().port, method: 'POST', agent: false };
  http.request(options, (response) => {
    say('response');
    response.resume().on('end', () => {
      say('end');
      server.close();
      useChannel();
    });
  }).end('text');
}

function useChannel() {
  const { port1, port2 } = side.run('channel', () => new MessageChannel());
  port1.on('message', () => {
    say('message');
    port1.close();
  });
  side.run('poster', () => port2.postMessage(1));
}

side.run('server', () => server.listen(0, () => side.run('client', post)));
