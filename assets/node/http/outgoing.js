// What a ClientRequest and a ServerResponse share: headers, and a body written to a socket.
// A subclass has `_startLine()`, `_hasBody()`, `_framesBody()` and `_automaticHeaders()`.

const { Buffer } = require('node/buffer');
const { Stream, streamError, invalidChunk } = require('node/stream/lifecycle');
const { writeArguments } = require('node/stream/writable');
const { coded } = require('common/errors');

const HIGH_WATER_MARK = 65536;

function bytesOf(chunk, encoding) {
  if (typeof chunk !== 'string' && !ArrayBuffer.isView(chunk)) {
    throw chunk === null ? streamError('ERR_STREAM_NULL_VALUES') : invalidChunk(chunk);
  }
  return Buffer.from(chunk, encoding);
}

function refuseWrite(message, error, callback) {
  callback?.(error);
  if (!message.closed && error.code === 'ERR_STREAM_WRITE_AFTER_END') {
    message.emit('error', error);
  }
}

class OutgoingMessage extends Stream {
  socket = null;
  headersSent = false;
  #sentAt = 0;
  writable = true;
  writableEnded = false;
  writableFinished = false;
  writableNeedDrain = false;
  destroyed = false;
  closed = false;
  errored = null;
  chunkedEncoding = false;
  shouldKeepAlive = true;
  _header = null;
  // Known only when end() brings the whole body.
  _contentLength = null;
  #headers = new Map();
  #unsentHead = '';
  #waiting = [];
  #gathered = [];

  get finished() {
    return this.writableEnded;
  }

  get connection() {
    return this.socket;
  }

  _requireUnsentHeaders(verb) {
    if (this.headersSent) {
      host.finding('late-headers', this.#sentAt);
      const message = `Cannot ${verb} headers after they are sent to the client`;
      throw coded(Error, 'ERR_HTTP_HEADERS_SENT', message);
    }
  }

  setHeader(name, value) {
    this._requireUnsentHeaders('set');
    if (value === undefined) {
      const message = `Invalid value "undefined" for header "${name}"`;
      throw coded(TypeError, 'ERR_HTTP_INVALID_HEADER_VALUE', message);
    }
    this.#headers.set(name.toLowerCase(), [name, value]);
    return this;
  }

  appendHeader(name, value) {
    const values = this.hasHeader(name) ? [this.getHeader(name), value].flat() : value;
    return this.setHeader(name, values);
  }

  removeHeader(name) {
    this._requireUnsentHeaders('remove');
    this.#headers.delete(name.toLowerCase());
  }

  getHeader(name) {
    return this.#headers.get(name.toLowerCase())?.[1];
  }

  hasHeader(name) {
    return this.#headers.has(name.toLowerCase());
  }

  getHeaderNames() {
    return [...this.#headers.keys()];
  }

  getHeaders() {
    const entries = this.getHeaderNames().map((name) => [name, this.getHeader(name)]);
    return Object.setPrototypeOf(Object.fromEntries(entries), null);
  }

  #framing() {
    const length = this._contentLength;
    this.chunkedEncoding = /chunked/i.test(this.getHeader('transfer-encoding'));
    if (this.chunkedEncoding || this.hasHeader('content-length') || !this._framesBody()) {
      return [];
    }
    this.chunkedEncoding = length === null;
    return [this.chunkedEncoding ? ['Transfer-Encoding', 'chunked'] : ['Content-Length', length]];
  }

  // Packages replace a response's writeHead, to act just before the head is fixed.
  _implicitHeader() {
    return this.writeHead ? this.writeHead(this.statusCode) : this._fixHead();
  }

  #requireHead() {
    if (!this.headersSent) {
      this._implicitHeader();
    }
  }

  _fixHead() {
    if (this.hasHeader('connection')) {
      this.shouldKeepAlive = !/close/i.test(this.getHeader('connection'));
    }
    const automatic = this._automaticHeaders().filter(([name]) => !this.hasHeader(name));
    const lines = [...this.#headers.values(), ...automatic, ...this.#framing()]
      .flatMap(([name, values]) => [values].flat().map((value) => `${name}: ${value}\r\n`));
    this._header = `${this._startLine()}\r\n${lines.join('')}\r\n`;
    this.#unsentHead = this._header;
    this.headersSent = true;
    this.#sentAt = host.step();
  }

  #send(parts, callback) {
    const bytes = Buffer.concat([this.#unsentHead, ...parts].map((part) => {
      return typeof part === 'string' ? Buffer.from(part, 'latin1') : part;
    }));
    this.#unsentHead = '';
    if (this.socket) {
      return !this.socket.destroyed && this.socket.write(bytes, callback);
    }
    this.#waiting.push([bytes, callback]);
    return this.#waiting.reduce((sum, [each]) => sum + each.length, 0) < HIGH_WATER_MARK;
  }

  #framed(bytes) {
    if (bytes.length === 0 || !this._hasBody()) {
      return [];
    }
    return this.chunkedEncoding ? [`${bytes.length.toString(16)}\r\n`, bytes, '\r\n'] : [bytes];
  }

  _sendWaiting() {
    this.socket.cork();
    this.#waiting.splice(0).forEach(([bytes, callback]) => this.socket.write(bytes, callback));
    this.socket.uncork();
    if (!this.socket.writableNeedDrain) {
      this._drained();
    }
  }

  _drained() {
    if (this.writableNeedDrain && !this.writableEnded) {
      this.writableNeedDrain = false;
      this.emit('drain');
    }
  }

  _closed() {
    if (!this.closed) {
      this.destroyed = true;
      this.closed = true;
      this.emit('close');
    }
  }

  flushHeaders() {
    this.#requireHead();
    this.#send([]);
  }

  // Later versions make one chunk of the writes that leave together.
  #gather(bytes, callback) {
    this.#gathered.push({ bytes, callback });
    return this.#gathered.reduce((sum, each) => sum + each.bytes.length, 0) < HIGH_WATER_MARK;
  }

  #sendGathered() {
    const writes = this.#gathered.splice(0);
    const callbacks = writes.map(({ callback }) => callback).filter(Boolean);
    const callAll = (error) => callbacks.forEach((callback) => callback(error));
    if (writes.length > 0) {
      const whole = Buffer.concat(writes.map(({ bytes }) => bytes));
      this.#send(this.#framed(whole), callbacks.length > 0 ? callAll : undefined);
    }
  }

  // Writes made in one go leave together, on the next tick.
  write(...args) {
    const { chunk, encoding, callback } = writeArguments(args);
    const bytes = bytesOf(chunk, encoding);
    if (this.writableEnded || this.destroyed) {
      const code = this.writableEnded ? 'ERR_STREAM_WRITE_AFTER_END' : 'ERR_STREAM_DESTROYED';
      host.nextTick(refuseWrite, this, streamError(code, 'write'), callback);
      return false;
    }
    this.#requireHead();
    const { socket } = this;
    const message = this;
    if (socket?.writableCorked === 0) {
      socket.cork();
      host.nextTick(function sendWrites() {
        message.#sendGathered();
        socket.uncork();
      });
    }
    const gathers = host.profile.leanStreams && this.chunkedEncoding && socket;
    const hasRoom = gathers
      ? this.#gather(bytes, callback)
      : this.#send(this.#framed(bytes), callback);
    this.writableNeedDrain ||= !hasRoom;
    return hasRoom;
  }

  end(...args) {
    const { chunk, encoding, callback } = writeArguments(args);
    if (this.writableEnded) {
      return this.#endAgain(chunk, callback);
    }
    const bytes = bytesOf(chunk || '', encoding);
    if (callback) {
      this[host.profile.leanStreams ? 'prependOnceListener' : 'once']('finish', callback);
    }
    this._contentLength = bytes.length;
    this.#requireHead();
    const last = this.chunkedEncoding && this._hasBody() ? '0\r\n\r\n' : '';
    this.writableEnded = true;
    const joins = this.#gathered.length > 0;
    if (joins) {
      this.#gather(bytes);
      this.#sendGathered();
    }
    this.#send([...(joins ? [] : this.#framed(bytes)), last], (error) => {
      if (!error) {
        this.writableFinished = true;
        this.emit('finish');
      }
    });
    this.socket?.uncork();
    return this;
  }

  #endAgain(chunk, callback) {
    if (chunk) {
      this.write(chunk, callback);
    } else if (callback && this.writableFinished) {
      callback(streamError('ERR_STREAM_ALREADY_FINISHED', 'end'));
    } else if (callback) {
      this.once('finish', callback);
    }
    return this;
  }

  destroy(error) {
    if (!this.destroyed) {
      this.destroyed = true;
      this.errored = error;
      this.socket?.destroy(error);
    }
    return this;
  }
}

module.exports = { OutgoingMessage };
