// What fetch is made of in every host: Headers, Request, Response, and the replies that URLs get.

const { Body, contentOfBytes } = require('common/body');
const { Message, copyOfBody } = require('common/message');
const { completeGlobals } = require('common/names');

const STATUS_OK = 200;
const BLOB_MS = 1;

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

class Response extends Message {
  #init;

  constructor(body = null, init = Object.create(null)) {
    super(body, new Headers(init.headers), init.signal);
    this.#init = init;
    this.status = init.status ?? STATUS_OK;
    this.statusText = init.statusText ?? '';
    this.ok = this.status >= STATUS_OK && this.status < 300;
    this.url = init.url ?? '';
    this.redirected = init.redirected ?? false;
  }

  static json(value, init = {}) {
    const headers = new Headers(init.headers);
    if (!headers.has('content-type')) {
      headers.set('content-type', 'application/json');
    }
    return new Response(JSON.stringify(value), { ...init, headers });
  }

  clone() {
    return new Response(copyOfBody(this), { ...this.#init, headers: this.headers });
  }
}

// What each Request was given as its body, for fetch to send.
const givenBodies = new WeakMap();

// A request's own settings, under those that come with it. A URL has none.
function settingsOf(resource, options) {
  if (!(resource instanceof Request)) {
    return { ...options, url: String(resource) };
  }
  const { url, method, headers, signal, redirect } = resource;
  return { method, headers, signal, redirect, body: givenBodies.get(resource), ...options, url };
}

function checkBody({ method = 'GET', body }) {
  if (body != null && /^(GET|HEAD)$/i.test(method)) {
    throw new TypeError('Request with GET/HEAD method cannot have body.');
  }
}

class Request extends Message {
  constructor(resource, options) {
    const { url, method = 'GET', headers, signal, redirect, body } = settingsOf(resource, options);
    checkBody({ method, body });
    super(body ?? null, new Headers(headers));
    givenBodies.set(this, body);
    this.url = new (require('common/url').URL)(url, host.global.location?.href).href;
    this.method = method.replace(/^(delete|get|head|options|post|put)$/i, method.toUpperCase());
    this.redirect = redirect ?? 'follow';
    this.signal = require('common/abort').AbortSignal.any(signal ? [signal] : []);
  }

  clone() {
    return new Request(this, { body: copyOfBody(this) && givenBodies.get(this) });
  }
}

// `reply` is from replyFor.
function responseTo(reply, signal) {
  const content = contentOfBytes(reply.bytes ?? new Uint8Array(host.encode(reply.body)), true);
  return new Response(reply.stream ?? new Body(content), { ...reply, signal });
}

function decodeData(address) {
  const [, type, base64, data] = /^data:(.*?)(;base64)?,([^#]*)/s.exec(address) ?? [];
  if (data === undefined) {
    throw new TypeError('Failed to fetch');
  }
  const text = data.replace(/(%[\da-f]{2})+/gi, (run) => decodeURIComponent(run));
  const toBytes = (binary) => Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const bytes = base64 ? toBytes(require('common/encoding').atob(text)) : undefined;
  const headers = { 'content-type': type || 'text/plain;charset=US-ASCII' };
  return { body: bytes ? host.decode(bytes.buffer) : text, bytes, headers, latency: 0 };
}

function readBlob(address) {
  const { Blob, joinBytes, textOf } = require('common/blob');
  const { parts, type } = require('common/object-urls').contentAt(address) ?? {};
  if (!parts) {
    throw new TypeError(host.profile.inBrowser ? 'Failed to fetch' : 'fetch failed');
  }
  const bytes = joinBytes(parts);
  const headers = { 'content-length': bytes.length, 'content-type': type };
  // Node answers at once, and then reads the blob's own stream.
  return host.profile.inBrowser
    ? { body: textOf(bytes), bytes, headers, latency: BLOB_MS }
    : { body: '', stream: new Blob(parts).stream(), headers, latency: 0 };
}

// A data: or blob: URL is served exactly. Any other gets a body from --reply, or a placeholder.
function replyFor(url, method) {
  const common = { url, status: STATUS_OK, statusText: 'OK' };
  if (/^(data|blob):/.test(url)) {
    return { ...common, ...(url.startsWith('data:') ? decodeData(url) : readBlob(url)) };
  }
  host.note('simulated-reply', url);
  const body = host.replyFor(url) ?? JSON.stringify({ simulated: true, url });
  const type = /^\s*[[{]/.test(body) ? 'application/json' : 'text/plain';
  const latency = host.latencyFor(url);
  const content = /^head$/i.test(method) ? '' : body;
  return { ...common, body: content, headers: { 'content-type': type }, latency };
}

// `send(url, options, resolve, reject)` makes the request. An abort rejects at once, with no task.
function startFetch(resource, given, send) {
  return new Promise((resolve, reject) => {
    const { url, ...options } = settingsOf(resource, given);
    const { signal } = options;
    checkBody(options);
    if (signal?.aborted) {
      throw signal.reason;
    }
    const abortFetch = () => reject(signal.reason);
    signal?.addEventListener('abort', abortFetch);
    send(url, options, resolve, reject);
  });
}

module.exports = completeGlobals({
  Headers, Request, Response, responseTo, replyFor, startFetch,
});
