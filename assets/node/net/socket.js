// net.Socket. It connects and reads in poll, shuts down in pending, and closes in the close phase.

const { Buffer } = require('node/buffer');
const { Duplex } = require('node/stream');
const { writeArguments } = require('node/stream/writable');
const { dial } = require('node/net/wire');
const { addressOf, resolve, endpointArguments, systemError } = require('node/net/addresses');
const { refuseListeners } = require('node/unsent-events');
const { coded } = require('common/errors');

const ATTACH = Symbol('attach');

class Socket extends Duplex {
  connecting = false;
  bytesRead = 0;
  bytesWritten = 0;
  localAddress;
  localPort;
  remoteAddress;
  remoteFamily;
  remotePort;
  #endpoint = null;
  #handle = null;
  #holdsLoop = true;
  #idleTimer = null;
  #whenDestroyed = null;

  constructor({ allowHalfOpen = false, signal } = {}) {
    super({ allowHalfOpen, signal, emitClose: false, autoDestroy: true, decodeStrings: false });
  }

  connect(...args) {
    const { port, name = 'localhost', callback } = endpointArguments(args, 'net.connect');
    const socket = this;
    if (callback) {
      this.once('connect', callback);
    }
    this.connecting = true;
    resolve(name, function startConnecting(address) {
      if (socket.connecting) {
        refuseListeners(socket, ['lookup', 'connectionAttempt', 'connectionAttemptFailed']);
        socket.#endpoint = dial(address, port);
        const label = host.label('io', 'socket', socket.#endpoint ? 'connect' : 'refused');
        host.poll(label, () => socket.#connected({ address, port }), 0, false);
      }
    });
    return this;
  }

  #connected(target) {
    if (this.destroyed) {
      return;
    }
    this.connecting = false;
    if (!this.#endpoint) {
      this.destroy(systemError('connect', 'ECONNREFUSED', target));
      return;
    }
    this[ATTACH](this.#endpoint);
    this.emit('connect');
    this.emit('ready');
    if (!this.isPaused()) {
      this.read(0);
    }
  }

  [ATTACH](endpoint, whenDestroyed) {
    const remote = addressOf(endpoint.peer.local.address, endpoint.peer.local.port);
    this.#endpoint = endpoint;
    this.#whenDestroyed = whenDestroyed;
    this.localAddress = endpoint.local.address;
    this.localPort = endpoint.local.port;
    this.remoteAddress = remote.address;
    this.remoteFamily = remote.family;
    this.remotePort = remote.port;
    this.#idleTimer?.refresh();
    endpoint.owner = {
      data: (bytes) => this.#received(bytes),
      end: () => this.#peerEnded(),
      reset: () => this.destroy(systemError('read', 'ECONNRESET')),
    };
  }

  #received(bytes) {
    this.#idleTimer?.refresh();
    this.bytesRead += bytes.length;
    if (!this.push(bytes)) {
      this.#setReading(false);
    }
  }

  #peerEnded() {
    this.#setReading(false);
    this.push(null);
    this.read(0);
  }

  // A socket keeps the loop alive only while it waits for bytes.
  #setReading(reading) {
    this.#endpoint?.setReading(reading);
    if (!reading) {
      host.closeHandle(this.#handle);
      this.#handle = null;
    } else if (!this.#handle && this.#endpoint) {
      this.#handle = host.openHandle(host.label('handle', 'socket', `to port ${this.remotePort}`));
      this.#handle[this.#holdsLoop ? 'ref' : 'unref']();
    }
  }

  _read() {
    if (this.pending) {
      this.once('connect', () => this._read());
    } else {
      this.#setReading(true);
    }
  }

  write(...args) {
    if (this.allowHalfOpen || !this.readableEnded || !this.writableEnded) {
      return super.write(...args);
    }
    const error = new Error('This socket has been ended by the other party');
    const { callback } = writeArguments(args);
    error.code = 'EPIPE';
    if (callback) {
      host.nextTick(callback, error);
    }
    this.destroy(error);
    return false;
  }

  _writev(writes, callback) {
    if (this.connecting) {
      this.#writeOnceConnected(writes, callback);
      return;
    }
    if (!this.#endpoint) {
      callback(coded(Error, 'ERR_SOCKET_CLOSED', 'Socket is closed'));
      return;
    }
    const bytes = Buffer.concat(writes.map(({ chunk, encoding }) => {
      return typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk;
    }));
    const failure = this.#endpoint.send(bytes);
    this.#idleTimer?.refresh();
    this.bytesWritten += bytes.length;
    const finish = (code) => callback(code && systemError('write', code));
    if (!failure && this.#endpoint.isFull) {
      const handle = host.openHandle(host.label('handle', 'socket', 'full'));
      this.#endpoint.awaitRoom((code) => {
        host.closeHandle(handle);
        finish(code);
      });
    } else {
      finish(failure);
    }
  }

  #writeOnceConnected(writes, callback) {
    function closedFirst() {
      const message = 'Socket closed before the connection was established';
      callback(coded(Error, 'ERR_SOCKET_CLOSED_BEFORE_CONNECTION', message));
    }
    this.once('close', closedFirst);
    this.once('connect', () => {
      this.removeListener('close', closedFirst);
      this._writev(writes, callback);
    });
  }

  // Node 10's libuv waits for poll to say that the socket is writable; later ones do not ask.
  _final(callback) {
    if (this.connecting) {
      this.once('connect', () => this._final(callback));
      return;
    }
    const label = host.label('io', 'socket', 'shutdown');
    const shutDown = () => {
      this.#endpoint?.shutDown();
      callback();
    };
    if (host.profile.pendingWaitsATurn) {
      host.poll(label, shutDown, 0, false);
    } else {
      host.pending(label, shutDown);
    }
  }

  _destroy(error, callback) {
    this.connecting = false;
    host.clearTimeout(this.#idleTimer);
    this.#setReading(false);
    this.#endpoint?.close();
    this.#endpoint = null;
    host.closing(host.label('close', 'socket', 'close'), () => this.emit('close', Boolean(error)));
    callback(error);
    this.#whenDestroyed?.();
  }

  destroySoon() {
    if (this.writable) {
      this.end();
    }
    if (this.writableFinished) {
      this.destroy();
    } else {
      this.once('finish', () => this.destroy());
    }
  }

  resetAndDestroy() {
    this.#endpoint?.close(true);
    this.#endpoint = null;
    return this.destroy();
  }

  setTimeout(ms, callback) {
    host.clearTimeout(this.#idleTimer);
    this.#idleTimer = null;
    this.timeout = ms;
    if (ms > 0 && !this.destroyed) {
      const socketIdle = () => this.emit('timeout');
      this.#idleTimer = host.setTimeout(socketIdle, ms).unref();
    }
    if (callback) {
      this[ms > 0 ? 'once' : 'removeListener']('timeout', callback);
    }
    return this;
  }

  ref() {
    this.#holdsLoop = true;
    this.#handle?.ref();
    return this;
  }

  unref() {
    this.#holdsLoop = false;
    this.#handle?.unref();
    return this;
  }

  setNoDelay() {
    return this;
  }

  setKeepAlive() {
    return this;
  }

  address() {
    return this.pending ? {} : addressOf(this.localAddress, this.localPort);
  }

  get pending() {
    return this.connecting || !this.#endpoint;
  }

  get readyState() {
    if (this.connecting) {
      return 'opening';
    }
    if (this.readable) {
      return this.writable ? 'open' : 'readOnly';
    }
    return this.writable ? 'writeOnly' : 'closed';
  }
}

module.exports = { Socket, ATTACH };
