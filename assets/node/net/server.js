// net.Server. Its 'listening' and 'close' are ticks; only 'connection' comes from the loop.

const { addDisposal } = require('node/disposal');
const EventEmitter = require('node/events');
const { Socket, ATTACH } = require('node/net/socket');
const { listen } = require('node/net/wire');
const { addressOf, resolve, endpointArguments, systemError } = require('node/net/addresses');
const { coded } = require('common/errors');

function emitListening(server) {
  if (server.listening) {
    server.emit('listening');
  }
}

function emitError(server, error) {
  server.emit('error', error);
}

function emitServerClose(server) {
  server.emit('close');
}

class Server extends EventEmitter {
  #options;
  #listener = null;
  #address = null;
  #handle = null;
  #holdsLoop = true;
  #connections = 0;
  #attempt = 0;

  constructor(options, onConnection) {
    super();
    this.#options = typeof options === 'object' ? { ...options } : {};
    const listener = typeof options === 'function' ? options : onConnection;
    if (listener) {
      this.on('connection', listener);
    }
  }

  listen(...args) {
    const { port, name, callback } = endpointArguments(args, 'server.listen');
    if (this.listening) {
      const message = 'Listen method has been called more than once without closing.';
      throw coded(Error, 'ERR_SERVER_ALREADY_LISTEN', message);
    }
    if (callback) {
      this.once('listening', callback);
    }
    const attempt = ++this.#attempt;
    const bindPort = (address) => {
      if (attempt === this.#attempt) {
        this.#bind(address, port);
      }
    };
    if (name) {
      resolve(name, bindPort);
    } else {
      bindPort('::');
    }
    return this;
  }

  #bind(address, port) {
    this.#listener = listen(address, port, (endpoint) => this.#accept(endpoint));
    if (!this.#listener) {
      host.nextTick(emitError, this, systemError('listen', 'EADDRINUSE', { address, port }));
      return;
    }
    this.#address = addressOf(address, this.#listener.port);
    const label = host.label('handle', 'server', `port ${this.#listener.port}`);
    this.#handle = host.openHandle(label, true);
    this.#handle[this.#holdsLoop ? 'ref' : 'unref']();
    host.nextTick(emitListening, this);
  }

  #accept(endpoint) {
    if (this.#connections >= this.maxConnections) {
      endpoint.close();
      this.emit('drop', {});
      return;
    }
    const socket = new Socket({ allowHalfOpen: this.#options.allowHalfOpen });
    socket.server = this;
    socket[ATTACH](endpoint, () => {
      this.#connections--;
      this.#closeIfUnused();
    });
    if (this.#options.pauseOnConnect) {
      socket.pause();
    } else {
      socket.read(0);
    }
    this.#connections++;
    this.emit('connection', socket);
  }

  #closeIfUnused() {
    if (!this.listening && this.#connections === 0) {
      host.nextTick(emitServerClose, this);
    }
  }

  close(callback) {
    this.#attempt++;
    if (callback) {
      const notRunning = () => coded(Error, 'ERR_SERVER_NOT_RUNNING', 'Server is not running.');
      this.once('close', this.listening ? callback : () => callback(notRunning()));
    }
    if (this.listening) {
      this.#listener.close();
      this.#listener = null;
      host.closeHandle(this.#handle);
      this.#handle = null;
      // No listener runs there, but a closing handle gives the loop one more turn.
      host.closing(host.label('close', 'server', 'free port'), () => {});
    }
    this.#closeIfUnused();
    return this;
  }

  get listening() {
    return this.#listener !== null;
  }

  address() {
    return this.listening ? { ...this.#address } : null;
  }

  getConnections(callback) {
    host.nextTick(callback, null, this.#connections);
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
}

addDisposal(Server.prototype, 'asyncDispose', async function dispose() {
  if (this.listening) {
    await new Promise((resolve, reject) => {
      this.close((error) => (error ? reject(error) : resolve()));
    });
  }
});

module.exports = { Server };
