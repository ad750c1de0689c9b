// Stands in for the connection to a remote server: it swallows the request, and says 200.

const { Buffer } = require('node/buffer');
const { Socket } = require('node/net');

function replyTo(url, method) {
  const body = host.replyFor(url) ?? '{"simulated":true}';
  const type = /^\s*[[{]/.test(body) ? 'application/json' : 'text/plain';
  const headers = `Content-Type: ${type}\r\nContent-Length: ${Buffer.byteLength(body)}`;
  const content = method === 'HEAD' ? '' : body;
  return `HTTP/1.1 200 OK\r\n${headers}\r\nConnection: close\r\n\r\n${content}`;
}

class RemoteSocket extends Socket {
  // The reply sets out when `request` has been sent in full.
  constructor(url, request) {
    super();
    const label = host.label('io', 'http.request', 'simulated');
    host.note('simulated-reply', url);
    request.once('finish', () => {
      host.poll(label, () => this.push(replyTo(url, request.method)), host.latencyFor(url), true);
    });
  }

  _read() {}

  _writev(writes, callback) {
    callback();
  }
}

module.exports = { RemoteSocket };
