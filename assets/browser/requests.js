// fetch and XMLHttpRequest. Nothing leaves the machine: see replyFor in common/fetch.

const { attempt } = require('common/attempt');
const { EventTarget, fire } = require('common/event-target');
const { Headers, responseTo, startFetch, replyFor } = require('common/fetch');
const { completeGlobals } = require('common/names');

const nameFor = (reply) => (reply.latency > 0 && !reply.bytes ? 'simulated' : 'response');

function fetch(resource, options = {}) {
  if (this != null && this !== host.global) {
    const message = "Failed to execute 'fetch' on 'Window': Illegal invocation";
    return Promise.reject(new TypeError(message));
  }
  return startFetch(resource, options, (url, { signal, method }, resolve) => {
    // Nothing is relative to a blob: or a data: URL.
    if (host.threadId && !require('browser/workers/protocol').urlFrom(url)) {
      const call = "Failed to execute 'fetch' on 'WorkerGlobalScope'";
      throw new TypeError(`${call}: Failed to parse URL from ${url}`);
    }
    const reply = replyFor(url, method);
    const respond = () => resolve(responseTo(reply, signal));
    const label = host.label('io', 'fetch', nameFor(reply));
    const id = host.post(label, respond, { delay: reply.latency, racy: true });
    if (signal) {
      require('common/abort').whenAborted(signal, () => host.cancel(id));
    }
  });
}

const [UNSENT, OPENED, HEADERS_RECEIVED, LOADING, DONE] = [0, 1, 2, 3, 4];

class XMLHttpRequest extends EventTarget {
  readyState = UNSENT;
  status = 0;
  statusText = '';
  responseText = '';
  responseType = '';
  responseURL = '';
  timeout = 0;
  withCredentials = false;
  #request;
  #task;
  #headers = new Headers();

  get response() {
    const isJson = this.responseType === 'json';
    return isJson ? attempt(() => JSON.parse(this.responseText), null) : this.responseText;
  }

  open(method, url, isAsync = true) {
    this.#request = { url: String(url), method, isAsync };
    this.#enter(OPENED);
  }

  // Headers change nothing in a reply that is simulated.
  setRequestHeader() {}

  getResponseHeader(name) {
    return this.#headers.get(name);
  }

  getAllResponseHeaders() {
    return [...this.#headers].map(([name, value]) => `${name}: ${value}\r\n`).join('');
  }

  send() {
    const reply = replyFor(this.#request.url, this.#request.method);
    if (!this.#request.isAsync) {
      host.block(reply.latency);
      this.#receive(reply);
      return;
    }
    this.#progress('loadstart');
    const late = this.timeout > 0 && this.timeout < reply.latency;
    const arrive = () => (late ? this.#end('timeout') : this.#receive(reply));
    const options = { carrier: true, racy: !late, delay: late ? this.timeout : reply.latency };
    this.#task = host.post(host.label('io', 'XHR', nameFor(reply)), arrive, options);
  }

  abort() {
    if (this.#task && this.readyState !== DONE) {
      host.cancel(this.#task);
      this.#end('abort');
    }
    this.readyState = UNSENT;
  }

  #enter(state) {
    this.readyState = state;
    fire(this, 'readystatechange');
  }

  #progress(type) {
    fire(this, type, 'ProgressEvent', { loaded: this.responseText.length });
  }

  #receive({ status, statusText, headers, body, url }) {
    const { isAsync } = this.#request;
    Object.assign(this, { status, statusText, responseURL: url });
    this.#headers = new Headers(headers);
    if (isAsync) {
      this.#enter(HEADERS_RECEIVED);
    }
    this.responseText = body;
    if (isAsync) {
      this.#enter(LOADING);
      this.#progress('progress');
    }
    this.#end('load');
  }

  #end(type) {
    this.#enter(DONE);
    this.#progress(type);
    this.#progress('loadend');
  }
}

module.exports = completeGlobals({ fetch, XMLHttpRequest });
