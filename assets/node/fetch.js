// fetch in Node. A local address goes to the program's own server;
// any other gets a simulated reply.

const { Response, Headers, startFetch, replyFor } = require('common/fetch');

const LOCAL_HOSTS = ['localhost', '127.0.0.1', '[::1]'];

function fromOwnServer(url, options, resolve, reject) {
  const { method = 'GET', body, signal } = options;
  const headers = Object.fromEntries(new Headers(options.headers));
  const target = { host: '127.0.0.1', port: url.port || 80, path: url.pathname + url.search };
  const request = require('node/http').request({ ...target, method, headers, agent: false });
  request.on('error', (cause) => reject(new TypeError('fetch failed', { cause })));
  request.on('response', (message) => {
    let text = '';
    message.setEncoding('utf8');
    message.on('data', (chunk) => {
      text += chunk;
    });
    const arrived = new Promise((done) => message.on('end', () => done(text)));
    const { statusCode: status, statusMessage: statusText } = message;
    const init = { status, statusText, headers: message.headers, url: url.href };
    resolve(Response.streaming(() => arrived, init));
  });
  signal?.addEventListener('abort', () => request.destroy());
  request.end(body === undefined ? undefined : String(body));
}

function fetch(resource, options = {}) {
  return startFetch(resource, options, (address, resolve, reject) => {
    const url = new (require('common/url').URL)(address);
    if (LOCAL_HOSTS.includes(url.hostname)) {
      fromOwnServer(url, options, resolve, reject);
      return;
    }
    const reply = replyFor(address);
    const respond = () => resolve(new Response(reply.body, reply));
    if (reply.latency === 0) {
      host.queueMicrotask(respond);
    } else {
      host.poll(host.label('io', 'fetch', 'simulated'), respond, reply.latency, true);
    }
  });
}

module.exports = { fetch };
