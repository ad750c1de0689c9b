// http.request and http.get. A request gets its socket on a tick, and its response in poll.

const { Agent } = require('node/http/agent');
const { Parser } = require('node/http/parser');
const { IncomingMessage, bodyLengthOf, connectionReset } = require('node/http/incoming');
const { OutgoingMessage } = require('node/http/outgoing');
const { RemoteSocket } = require('node/http/remote');
const { isLocal } = require('node/net/addresses');
const { addAbortSignal } = require('node/stream/lifecycle');
const { coded } = require('common/errors');

const DEFAULT_PORTS = { 'http:': 80, 'https:': 443 };
const USUALLY_BODILESS = ['GET', 'HEAD', 'DELETE', 'OPTIONS', 'TRACE', 'CONNECT'];

class ClientRequest extends OutgoingMessage {
  res = null;
  aborted = false;
  reusedSocket = false;
  #target;
  #socket;
  #failed = false;
  #listeners = [];

  constructor(options, callback) {
    super();
    this.protocol = options.protocol;
    this.method = (options.method ?? 'GET').toUpperCase();
    this.path = options.path || '/';
    this.host = options.hostname || options.host || 'localhost';
    this.agent = options.agent || new Agent();
    this.timeout = options.timeout;
    this.#target = { host: this.host, port: Number(options.port || DEFAULT_PORTS[this.protocol]) };
    this.shouldKeepAlive = this.agent.keepAlive;
    Object.entries(options.headers ?? {}).forEach(([name, value]) => this.setHeader(name, value));
    if (!this.hasHeader('host')) {
      this.setHeader('Host', this.#authority());
    }
    if (callback) {
      this.once('response', callback);
    }
    this.#socket = this.#findSocket();
    const assignSocket = () => this.#begin();
    host.nextTick(assignSocket);
    if (options.signal) {
      addAbortSignal(options.signal, this);
    }
  }

  #authority() {
    const { port } = this.#target;
    return port === DEFAULT_PORTS[this.protocol] ? this.host : `${this.host}:${port}`;
  }

  #findSocket() {
    if (this.protocol === 'https:' || !isLocal(this.host)) {
      return new RemoteSocket(`${this.protocol}//${this.#authority()}${this.path}`, this);
    }
    const idle = this.agent._takeIdle(this.#target);
    this.reusedSocket = idle !== null;
    return idle ?? this.agent._connect(this.#target);
  }

  #begin() {
    const socket = this.#socket;
    if (this.destroyed) {
      socket.destroy();
      this.#fail(this.errored ?? connectionReset('socket hang up'));
      this._closed();
      return;
    }
    const parser = this.#makeParser();
    this.socket = socket;
    this.#listeners = Object.entries({
      data: (bytes) => parser.feed(bytes),
      error: (error) => this.#fail(error),
      drain: () => this._drained(),
      timeout: () => [this, this.res].forEach((message) => message?.emit('timeout')),
      end: () => this.#socketEnded(parser),
      close: () => this.#socketClosed(),
    });
    this.#listeners.forEach(([name, listener]) => socket.on(name, listener));
    if (this.timeout !== undefined) {
      socket.setTimeout(this.timeout);
    }
    this.emit('socket', socket);
    this._sendWaiting();
  }

  #makeParser() {
    return new Parser({
      head: (words, rawHeaders) => this.#responded(words, rawHeaders),
      body: (bytes) => {
        this.res.push(bytes);
      },
      complete: () => this.res._completed(),
      invalid: () => {
        this.socket.destroy();
        this.#fail(coded(Error, 'HPE_INVALID_CONSTANT', 'Parse Error: Expected HTTP/'));
      },
    });
  }

  #responded([version, status, ...reason], rawHeaders) {
    const response = new IncomingMessage(this.socket, version, rawHeaders);
    response.statusCode = Number(status);
    response.statusMessage = reason.join(' ');
    response.req = this;
    this.res = response;
    this.shouldKeepAlive &&= response._keepsAlive();
    response.on('end', () => this.#responseEnded());
    if (!this.emit('response', response)) {
      response._discardIfUnread();
    }
    const isEmpty = this.method === 'HEAD' || [204, 304].includes(response.statusCode);
    return isEmpty ? 0 : bodyLengthOf(response.headers, Infinity);
  }

  #responseEnded() {
    if (!this.shouldKeepAlive) {
      if (this.socket.writable) {
        this.socket.destroySoon();
      }
    } else if (this.writableFinished) {
      this.#release();
    } else {
      this.once('finish', () => this.#release());
    }
  }

  #release() {
    const request = this;
    this.#listeners.forEach(([name, listener]) => this.socket.removeListener(name, listener));
    this.destroyed = true;
    this.res.socket = null;
    host.nextTick(function freeSocket() {
      request._closed();
      request.agent._keep(request.socket, request.#target, request.res);
    });
  }

  #fail(error) {
    this.#failed = true;
    this.emit('error', error);
  }

  #failIfUnanswered() {
    if (!this.res && !this.#failed) {
      this.#fail(connectionReset('socket hang up'));
    }
  }

  #socketEnded(parser) {
    this.#failIfUnanswered();
    parser.finish();
    this.socket.destroy();
  }

  #socketClosed() {
    if (this.res && !this.res.complete) {
      this.res.destroy(connectionReset('aborted'));
    }
    this.#failIfUnanswered();
    this._closed();
  }

  destroy(error) {
    if (!this.destroyed) {
      this.res?.removeAllListeners('data').resume();
    }
    return super.destroy(error);
  }

  abort() {
    if (!this.aborted) {
      const emitAbort = () => this.emit('abort');
      host.nextTick(emitAbort);
    }
    this.aborted = true;
    this.destroy();
  }

  setTimeout(ms, callback) {
    if (callback) {
      this.once('timeout', callback);
    }
    this.timeout = ms;
    this.socket?.setTimeout(ms);
    return this;
  }

  setNoDelay() {}

  setSocketKeepAlive() {}

  _startLine() {
    return `${this.method} ${this.path} HTTP/1.1`;
  }

  _hasBody() {
    return true;
  }

  _framesBody() {
    return !USUALLY_BODILESS.includes(this.method);
  }

  _automaticHeaders() {
    return [['Connection', this.shouldKeepAlive ? 'keep-alive' : 'close']];
  }
}

function optionsOfUrl(address) {
  const url = new (require('common/url').URL)(String(address));
  const hostname = url.hostname.replace(/^\[|\]$/g, '');
  return { protocol: url.protocol, hostname, port: url.port, path: url.pathname + url.search };
}

// The members that `http` and `https` have in common.
function clientFor(protocol) {
  const globalAgent = new Agent(host.profile.oldStreams ? {} : { keepAlive: true, timeout: 5000 });

  function request(...args) {
    const callback = typeof args.at(-1) === 'function' ? args.pop() : undefined;
    const hasUrl = typeof args[0] === 'string' || Boolean(args[0]?.searchParams);
    const options = { protocol, ...(hasUrl && optionsOfUrl(args.shift())), ...args[0] };
    if (options.protocol !== protocol) {
      const message = `Protocol "${options.protocol}" not supported. Expected "${protocol}"`;
      throw coded(TypeError, 'ERR_INVALID_PROTOCOL', message);
    }
    return new ClientRequest({ ...options, agent: options.agent ?? globalAgent }, callback);
  }
  return { Agent, globalAgent, request, get: (...args) => request(...args).end() };
}

module.exports = { ClientRequest, clientFor };
