// IncomingMessage: a request as a server sees it, or a response as a client does.

const { Readable, finished } = require('node/stream');

function headersOf(rawHeaders) {
  const headers = {};
  for (let i = 0; i < rawHeaders.length; i += 2) {
    const name = rawHeaders[i].toLowerCase();
    const value = rawHeaders[i + 1];
    if (name === 'set-cookie') {
      headers[name] = [...(headers[name] ?? []), value];
    } else {
      const separator = name === 'cookie' ? '; ' : ', ';
      headers[name] = Object.hasOwn(headers, name) ? headers[name] + separator + value : value;
    }
  }
  return headers;
}

// What the parser should expect. `otherwise` is for a message that does not say.
function bodyLengthOf(headers, otherwise) {
  if (/chunked/i.test(headers['transfer-encoding'])) {
    return 'chunked';
  }
  const stated = headers['content-length'];
  return /^\d+$/.test(stated) ? Number(stated) : otherwise;
}

function connectionReset(message) {
  return Object.assign(new Error(message), { code: 'ECONNRESET' });
}

class IncomingMessage extends Readable {
  complete = false;
  aborted = false;
  upgrade = false;
  method = null;
  url = '';
  statusCode = null;
  statusMessage = null;
  trailers = {};
  #wasRead = false;

  constructor(socket, version = 'HTTP/1.1', rawHeaders = []) {
    super({ autoDestroy: true });
    this.socket = socket;
    this.connection = socket;
    this.httpVersion = version.slice('HTTP/'.length);
    [this.httpVersionMajor, this.httpVersionMinor] = this.httpVersion.split('.').map(Number);
    this.rawHeaders = rawHeaders;
    this.headers = headersOf(rawHeaders);
    // Nothing is read ahead until the program shows an interest in the body.
    this._readableState.filling = true;
  }

  _keepsAlive() {
    const { connection } = this.headers;
    return this.httpVersion === '1.1' && !/close/i.test(connection);
  }

  _completed() {
    this.complete = true;
    this.push(null);
  }

  _discardIfUnread() {
    if (this.#wasRead) {
      return;
    }
    this.removeAllListeners('data');
    if (host.profile.leanStreams && this.complete && !this.destroyed && this.readableLength === 0) {
      this.read(0);
    } else {
      this.resume();
    }
  }

  _spareSocket() {
    if (this.method) {
      this.socket = null;
    }
  }

  _read() {
    if (!this.#wasRead) {
      this.#wasRead = true;
      this._readableState.filling = false;
    }
  }

  _destroy(error, callback) {
    const messageClosed = () => callback(this.listenerCount('error') > 0 ? error : null);
    if (!this.readableEnded || !this.complete) {
      this.aborted = true;
      this.emit('aborted');
    }
    if (this.aborted && this.socket && !this.socket.destroyed) {
      this.socket.destroy(error);
      finished(this.socket, () => host.nextTick(messageClosed));
    } else if (host.profile.leanStreams && !error && !this.aborted) {
      callback();
    } else {
      host.nextTick(messageClosed);
    }
  }

  setTimeout(ms, callback) {
    if (callback) {
      this.on('timeout', callback);
    }
    this.socket.setTimeout(ms);
    return this;
  }
}

module.exports = { IncomingMessage, bodyLengthOf, connectionReset, headersOf };
