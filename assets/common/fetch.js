// What fetch is made of in every host: Headers, Response, and the replies that URLs get.

const { completeGlobals } = require('common/names');

const STATUS_OK = 200;

class Headers {
  #values = new Map();

  constructor(initial = []) {
    const pairs = initial[Symbol.iterator] ? initial : Object.entries(initial);
    for (const [name, value] of pairs) {
      this.append(name, value);
    }
  }

  get(name) {
    return this.#values.get(name.toLowerCase()) ?? null;
  }

  has(name) {
    return this.get(name) !== null;
  }

  set(name, value) {
    this.#values.set(name.toLowerCase(), String(value));
  }

  append(name, value) {
    this.set(name, this.has(name) ? `${this.get(name)}, ${value}` : value);
  }

  delete(name) {
    this.#values.delete(name.toLowerCase());
  }

  forEach(visit) {
    for (const [name, value] of this) {
      visit(value, name, this);
    }
  }

  #sorted() {
    return new Map([...this.#values.keys()].sort().map((name) => [name, this.#values.get(name)]));
  }

  entries() {
    return this.#sorted().entries();
  }

  keys() {
    return this.#sorted().keys();
  }

  values() {
    return this.#sorted().values();
  }

  [Symbol.iterator]() {
    return this.entries();
  }
}

// A browser reads even a body that the program made in a task of its own.
function readBody(text) {
  const needsTask = host.profile.inBrowser;
  return needsTask ? require('browser/requests').readBody(text) : Promise.resolve(text);
}

// (read, init): makes a Response. `read` returns a promise of the body's text.
let streaming;

class Response {
  #read;
  #init;

  constructor(body = '', init = {}) {
    this.#read = () => readBody(String(body ?? ''));
    this.#init = init;
    this.status = init.status ?? STATUS_OK;
    this.statusText = init.statusText ?? '';
    this.ok = this.status >= STATUS_OK && this.status < 300;
    this.headers = new Headers(init.headers);
    this.url = init.url ?? '';
    this.redirected = init.redirected ?? false;
    this.bodyUsed = false;
  }

  static json(value, init = {}) {
    const response = new Response(JSON.stringify(value), init);
    if (!response.headers.has('content-type')) {
      response.headers.set('content-type', 'application/json');
    }
    return response;
  }

  static {
    streaming = (read, init) => {
      const response = new Response('', init);
      response.#read = read;
      return response;
    };
  }

  clone() {
    return streaming(this.#read, this.#init);
  }

  text() {
    if (this.bodyUsed) {
      return Promise.reject(new TypeError('Body is unusable: Body has already been read'));
    }
    if (this.#init.signal?.aborted) {
      return Promise.reject(this.#init.signal.reason);
    }
    this.bodyUsed = true;
    return this.#read();
  }

  json() {
    return this.text().then(JSON.parse);
  }

  arrayBuffer() {
    return this.text().then(host.encode);
  }
}

function decodeData(address) {
  const [, type, base64, data] = /^data:(.*?)(;base64)?,([^#]*)/s.exec(address) ?? [];
  if (data === undefined) {
    throw new TypeError('Failed to fetch');
  }
  const text = data.replace(/(%[\da-f]{2})+/gi, (run) => decodeURIComponent(run));
  const toBytes = (binary) => Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const body = base64 ? host.decode(toBytes(require('common/encoding').atob(text)).buffer) : text;
  return { body, headers: { 'content-type': type || 'text/plain;charset=US-ASCII' }, latency: 0 };
}

// A data: URL is served exactly. Any other gets a body from --reply, or else a placeholder.
function replyFor(url) {
  const common = { url, status: STATUS_OK, statusText: 'OK' };
  if (url.startsWith('data:')) {
    return { ...common, ...decodeData(url) };
  }
  host.note('simulated-reply', url);
  const body = host.replyFor(url) ?? JSON.stringify({ simulated: true, url });
  const type = /^\s*[[{]/.test(body) ? 'application/json' : 'text/plain';
  return { ...common, body, headers: { 'content-type': type }, latency: host.latencyFor(url) };
}

// `send(url, resolve, reject)` makes the request. An abort rejects at once, with no task.
function startFetch(resource, { signal, method = 'GET', body }, send) {
  return new Promise((resolve, reject) => {
    if (body != null && /^(GET|HEAD)$/i.test(method)) {
      throw new TypeError('Request with GET/HEAD method cannot have body.');
    }
    if (signal?.aborted) {
      throw signal.reason;
    }
    signal?.addEventListener('abort', function abortFetch() {
      reject(signal.reason);
    });
    send(String(resource), resolve, reject);
  });
}

module.exports = completeGlobals({ Headers, Response, streaming, replyFor, startFetch });
