// http.Agent: gives requests their sockets, and keeps those that can serve again.

const net = require('node/net');
const { refuseListeners } = require('node/unsent-events');

// A client drops an idle socket a little before the server says that it will.
const KEEP_ALIVE_MARGIN_MS = 1000;

class Agent {
  #idle = new Map();

  constructor(options = {}) {
    if (Number.isFinite(options.maxSockets)) {
      host.notModelled('http.Agent with maxSockets');
    }
    this.keepAlive = Boolean(options.keepAlive);
    this.options = options;
  }

  // `target` has `host` and `port`.
  _takeIdle(target) {
    const key = `${target.host}:${target.port}`;
    const found = [...this.#idle].findLast(([each, idle]) => idle.key === key && each.writable);
    if (!found) {
      return null;
    }
    const [socket, { drop }] = found;
    this.#idle.delete(socket);
    socket.removeListener('timeout', drop).removeListener('error', drop);
    return socket.setTimeout(this.options.timeout ?? 0).ref();
  }

  _connect({ host: name, port }) {
    return net.connect({ host: name, port, timeout: this.options.timeout });
  }

  _keep(socket, target, response) {
    refuseListeners(this, ['free']);
    const seconds = /timeout=(\d+)/.exec(response.headers['keep-alive'])?.[1] ?? Infinity;
    const allowed = seconds * 1000 - KEEP_ALIVE_MARGIN_MS;
    const drop = () => {
      this.#idle.delete(socket);
      socket.destroy();
    };
    if (!this.keepAlive || !socket.writable || allowed <= 0) {
      drop();
      return;
    }
    this.#idle.set(socket, { key: `${target.host}:${target.port}`, drop });
    socket.on('timeout', drop).on('error', drop);
    socket.setTimeout(Math.min(this.options.timeout ?? 0, allowed)).unref();
  }

  destroy() {
    [...this.#idle.values()].forEach(({ drop }) => drop());
  }
}

module.exports = { Agent };
