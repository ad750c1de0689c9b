// http.Server. A connection that is kept alive holds the loop, even after server.close(), unless
// it was idle at that moment.

const net = require('node/net');
const { Parser } = require('node/http/parser');
const { IncomingMessage, bodyLengthOf, connectionReset } = require('node/http/incoming');
const { OutgoingMessage } = require('node/http/outgoing');
const { STATUS_CODES } = require('node/http/status-codes');
const { coded } = require('common/errors');

// The server waits longer than it says, so that the client is the one to hang up.
const KEEP_ALIVE_GRACE_MS = 1000;

class ServerResponse extends OutgoingMessage {
  statusCode = 200;
  statusMessage = undefined;
  sendDate = true;
  _closesWhenFinished = true;
  #keepAliveMs;

  constructor(request, keepAliveMs) {
    super();
    this.req = request;
    this.shouldKeepAlive = request._keepsAlive();
    this.#keepAliveMs = keepAliveMs;
  }

  writeHead(status, ...rest) {
    this._requireUnsentHeaders('write');
    if (!(status >= 100 && status <= 999)) {
      throw coded(RangeError, 'ERR_HTTP_INVALID_STATUS_CODE', `Invalid status code: ${status}`);
    }
    this.statusCode = status;
    if (typeof rest[0] === 'string') {
      this.statusMessage = rest.shift();
    }
    Object.entries(rest[0] ?? {}).forEach(([name, value]) => this.setHeader(name, value));
    this._fixHead();
    return this;
  }

  setTimeout(ms, callback) {
    if (callback) {
      this.on('timeout', callback);
    }
    this.socket?.setTimeout(ms);
    return this;
  }

  _startLine() {
    this.statusMessage ??= STATUS_CODES[this.statusCode] ?? 'unknown';
    return `HTTP/1.1 ${this.statusCode} ${this.statusMessage}`;
  }

  _hasBody() {
    return this.req.method !== 'HEAD' && ![204, 304].includes(this.statusCode);
  }

  _framesBody() {
    return this._hasBody() && this.req.httpVersion === '1.1';
  }

  _automaticHeaders() {
    const date = this.sendDate ? [['Date', new Date(host.epoch + host.now()).toUTCString()]] : [];
    if (!this.shouldKeepAlive) {
      return [...date, ['Connection', 'close']];
    }
    const seconds = Math.floor(this.#keepAliveMs / 1000);
    const hint = this.#keepAliveMs > 0 ? [['Keep-Alive', `timeout=${seconds}`]] : [];
    return [...date, ['Connection', 'keep-alive'], ...hint];
  }
}

function emitResponseClose(response) {
  response._closed();
}

// One client's socket. Responses go out in the order of their requests.
class Connection {
  #server;
  #parser = new Parser(this);
  #request = null;
  #responses = [];
  #keptAlive = false;

  constructor(server, socket) {
    this.#server = server;
    this.socket = socket;
    socket.setTimeout(server.timeout);
    socket.on('data', (bytes) => this.#parser.feed(bytes));
    socket.on('end', () => socket.end());
    socket.on('error', (error) => server.emit('clientError', error, socket));
    socket.on('drain', () => this.#responses[0]?._drained());
    socket.on('timeout', () => this.#timedOut());
    socket.on('close', () => this.#closed());
  }

  get isIdle() {
    return Boolean(this.#request?.complete) && this.#responses.every((each) => each.writableEnded);
  }

  head([method, url, version], rawHeaders) {
    const request = new IncomingMessage(this.socket, version, rawHeaders);
    const response = new ServerResponse(request, this.#server.keepAliveTimeout);
    this.#request = Object.assign(request, { method, url });
    if (this.#keptAlive) {
      this.#keptAlive = false;
      this.socket.setTimeout(this.#server.timeout);
    }
    if (request.headers.upgrade && this.#server.listenerCount('upgrade') > 0) {
      host.notModelled('An HTTP upgrade');
    }
    if (request.headers.expect || method === 'CONNECT') {
      host.notModelled(request.headers.expect ? 'the Expect header' : 'the CONNECT method');
    }
    if (this.#responses.push(response) === 1) {
      response.socket = this.socket;
    }
    response.on('finish', () => this.#answered(response));
    this.#server.emit('request', request, response);
    return bodyLengthOf(request.headers, 0);
  }

  // Node drains ticks and microtasks after each piece of a body, in the middle of a poll callback.
  body(bytes) {
    this.#request.push(bytes);
    host.afterDrain(host.label('io', 'socket', 'parse'), () => this.#parser.resume());
    return true;
  }

  complete() {
    this.#request._completed();
  }

  invalid() {
    const error = Object.assign(new Error('Parse Error'), { code: 'HPE_INVALID_METHOD' });
    if (!this.#server.emit('clientError', error, this.socket)) {
      this.socket.write('HTTP/1.1 400 Bad Request\r\nConnection: close\r\n\r\n');
      this.socket.destroy();
    }
  }

  #answered(response) {
    this.#responses.shift();
    response.req._discardIfUnread();
    response.socket = null;
    host.nextTick(emitResponseClose, response);
    if (!response.shouldKeepAlive) {
      this.socket.destroySoon();
    } else if (this.#responses.length > 0) {
      this.#responses[0].socket = this.socket;
      this.#responses[0]._sendWaiting();
    } else if (this.#server.keepAliveTimeout > 0) {
      this.#keptAlive = true;
      this.socket.setTimeout(this.#server.keepAliveTimeout + KEEP_ALIVE_GRACE_MS);
    }
  }

  #timedOut() {
    const unread = this.#request?.complete ? null : this.#request;
    const told = [unread, this.#responses[0], this.#server];
    if (!told.map((each) => each?.emit('timeout', this.socket)).includes(true)) {
      this.socket.destroy();
    }
  }

  #closed() {
    const responses = this.#responses.splice(0);
    responses.forEach((response) => response.req.destroy(connectionReset('aborted')));
    responses.forEach(emitResponseClose);
  }
}

class Server extends net.Server {
  timeout = 0;
  #connections = new Set();

  constructor(options, onRequest) {
    super({ allowHalfOpen: true });
    this.keepAliveTimeout = options?.keepAliveTimeout ?? 5000;
    const listener = typeof options === 'function' ? options : onRequest;
    if (listener) {
      this.on('request', listener);
    }
    this.on('connection', (socket) => {
      const connection = new Connection(this, socket);
      this.#connections.add(connection);
      socket.on('close', () => this.#connections.delete(connection));
    });
  }

  close(callback) {
    if (!host.profile.oldStreams) {
      this.closeIdleConnections();
    }
    return super.close(callback);
  }

  closeIdleConnections() {
    [...this.#connections].filter((each) => each.isIdle).forEach((each) => each.socket.destroy());
  }

  closeAllConnections() {
    this.#connections.forEach((each) => each.socket.destroy());
  }

  setTimeout(ms, callback) {
    this.timeout = ms;
    if (callback) {
      this.on('timeout', callback);
    }
    return this;
  }
}

module.exports = { Server, ServerResponse };
