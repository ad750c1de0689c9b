// fetch in Node. A local address goes to the program's own server;
// any other gets a simulated reply.

const { Body, bytesOf, typeOf } = require('common/body');
const { Headers, Response, responseTo, startFetch, replyFor } = require('common/fetch');
const { URL } = require('common/url');

const LOCAL_HOSTS = ['localhost', '127.0.0.1', '[::1]'];
const REDIRECTS = [301, 302, 303, 307, 308];
const KEEP_THE_METHOD = [307, 308];
const MOST_REDIRECTS = 20;
const USUAL_HEADERS = {
  accept: '*/*',
  'accept-language': '*',
  'sec-fetch-mode': 'cors',
  'user-agent': 'node',
  'accept-encoding': 'gzip, deflate',
};

const download = () => require('node/http/download');

function failure(cause) {
  return new TypeError('fetch failed', { cause });
}

function responseFrom(message, { url, options, redirects }) {
  const { statusCode: status, statusMessage: statusText } = message;
  const joined = ([name, values]) => [name, [values].flat().join(', ')];
  const headers = Object.entries(message.headers).map(joined);
  const init = { status, statusText, headers, redirected: redirects > 0, url: url.href };
  const content = new (download().Download)(message, options.signal);
  return new Response(new Body(content), init);
}

function follow(message, { url, options, redirects }, resolve, reject) {
  message.resume();
  if (options.redirect === 'error' || redirects === MOST_REDIRECTS) {
    reject(failure(new Error(redirects ? 'redirect count exceeded' : 'unexpected redirect')));
    return;
  }
  const keepsMethod = KEEP_THE_METHOD.includes(message.statusCode);
  const asGet = keepsMethod ? {} : { method: 'GET', body: undefined };
  const address = new URL(message.headers.location, url).href;
  send(address, { options: { ...options, ...asGet }, redirects: redirects + 1 }, resolve, reject);
}

// Like the real fetch, it keeps its connections open for the next request.
let agent;

function fromOwnServer(attempt, resolve, reject) {
  const { url, options } = attempt;
  const { method = 'GET', body, signal } = options;
  const type = body != null && typeOf(body);
  const usual = { ...(type && { 'content-type': type }), ...USUAL_HEADERS };
  const headers = { host: url.host, ...usual, ...Object.fromEntries(new Headers(options.headers)) };
  const target = { host: '127.0.0.1', port: url.port || 80, path: url.pathname + url.search };
  agent ??= new (require('node/http').Agent)({ keepAlive: true });
  const request = require('node/http').request({ ...target, method, headers, agent });
  request.on('error', (cause) => reject(failure(download().causeForFetch(cause))));
  request.on('response', (message) => {
    const moves = REDIRECTS.includes(message.statusCode) && 'location' in message.headers;
    if (moves && options.redirect !== 'manual') {
      follow(message, attempt, resolve, reject);
    } else {
      resolve(responseFrom(message, attempt));
    }
  });
  signal?.addEventListener('abort', () => request.destroy());
  request.end(body == null ? undefined : bytesOf(body));
}

// `attempt` has the options, and the number of redirects so far.
function send(address, attempt, resolve, reject) {
  const url = new URL(address);
  if (LOCAL_HOSTS.includes(url.hostname)) {
    fromOwnServer({ ...attempt, url }, resolve, reject);
    return;
  }
  const reply = replyFor(address, attempt.options.method);
  const respond = () => resolve(responseTo(reply));
  if (reply.latency === 0) {
    host.queueMicrotask(respond);
  } else {
    host.poll(host.label('io', 'fetch', 'simulated'), respond, reply.latency, true);
  }
}

function fetch(resource, given = {}) {
  return startFetch(resource, given, (address, options, resolve, reject) => {
    send(address, { options, redirects: 0 }, resolve, reject);
  });
}

module.exports = { fetch };
