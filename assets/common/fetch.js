// What fetch is made of in every host: Headers, Response, and the replies that URLs get.

const { Blob, textOf } = require('common/blob');
const { Body, contentOf, contentOfBytes, typeOf } = require('common/body');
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

function unusable(body, method) {
  if (host.profile.inBrowser) {
    const used = method === 'clone' ? 'Response body is already used' : 'body stream already read';
    const reason = body.isUsed ? used : 'body stream is locked';
    return new TypeError(`Failed to execute '${method}' on 'Response': ${reason}`);
  }
  return new TypeError(method === 'clone'
    ? 'Response.clone: Body has already been consumed.'
    : 'Body is unusable: Body has already been read');
}

// (content, init): makes a Response. common/body says what a content is.
let responseWith;

class Response {
  #body;
  #init;

  constructor(body = null, init = {}) {
    this.#body = body === null ? null : new Body(contentOf(body));
    this.#init = init;
    this.status = init.status ?? STATUS_OK;
    this.statusText = init.statusText ?? '';
    this.ok = this.status >= STATUS_OK && this.status < 300;
    this.headers = new Headers(init.headers);
    this.url = init.url ?? '';
    this.redirected = init.redirected ?? false;
    if (body !== null && typeOf(body) && !this.headers.has('content-type')) {
      this.headers.set('content-type', typeOf(body));
    }
  }

  static json(value, init = {}) {
    const headers = new Headers(init.headers);
    if (!headers.has('content-type')) {
      headers.set('content-type', 'application/json');
    }
    return new Response(JSON.stringify(value), { ...init, headers });
  }

  static {
    responseWith = (content, init) => {
      const response = new Response(null, init);
      response.#body = new Body(content);
      return response;
    };
  }

  get body() {
    return this.#body?.stream ?? null;
  }

  get bodyUsed() {
    return this.#body?.isUsed ?? false;
  }

  #requireUsable(method) {
    if (this.#body?.isUsed || this.#body?.isLocked) {
      throw unusable(this.#body, method);
    }
  }

  clone() {
    this.#requireUsable('clone');
    const copy = new Response(null, { ...this.#init, headers: this.headers });
    copy.#body = this.#body?.clone() ?? null;
    return copy;
  }

  #take(method, convert) {
    return new Promise((resolve, reject) => {
      function deliver(bytes) {
        try {
          resolve(convert(bytes));
        } catch (error) {
          reject(error);
        }
      }
      this.#requireUsable(method);
      if (this.#init.signal?.aborted) {
        throw this.#init.signal.reason;
      }
      return this.#body ? this.#body.take(deliver, reject) : deliver(new Uint8Array());
    });
  }

  text() {
    return this.#take('text', textOf);
  }

  json() {
    return this.#take('json', (bytes) => JSON.parse(textOf(bytes)));
  }

  arrayBuffer() {
    return this.#take('arrayBuffer', (bytes) => bytes.buffer);
  }

  bytes() {
    return this.#take('bytes', (bytes) => bytes);
  }

  blob() {
    const type = this.headers.get('content-type')?.replace(/;\s+/g, ';');
    return this.#take('blob', (bytes) => new Blob([bytes], { type }));
  }
}

// `reply` is from replyFor.
function responseTo(reply, signal) {
  const content = contentOfBytes(new Uint8Array(host.encode(reply.body)), true);
  return responseWith(content, { ...reply, signal });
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

module.exports = completeGlobals({
  Headers, Response, responseWith, responseTo, replyFor, startFetch,
});
