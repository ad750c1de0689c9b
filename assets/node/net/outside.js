// The client that sends the user's requests. It is another process, so it has no callbacks here,
// and it hears each byte of a reply at once.

const { Buffer } = require('node/buffer');
const { bodyLengthOf, headersOf } = require('node/http/incoming');
const { Parser } = require('node/http/parser');

const SHOWN_BYTES = 200;
// Another process cannot learn of a server and connect to it in no time.
const QUICKEST_MS = 1;

/** @param {string} method @param {string} target @param {string | undefined} body */
function bytesOf(method, target, body) {
  const lines = [`${method} ${target} HTTP/1.1`, 'Host: localhost', 'Connection: close'];
  if (body !== undefined) {
    const type = /^[{[]/.test(body) ? 'application/json' : 'text/plain';
    lines.push(`Content-Type: ${type}`, `Content-Length: ${Buffer.byteLength(body)}`);
  }
  return Buffer.from(`${lines.join('\r\n')}\r\n\r\n${body ?? ''}`);
}

// One request on a connection of its own. It owns its end of that, and handles what its parser finds.
class Client {
  #parser = new Parser(this);
  #status = '';
  #body = Buffer.alloc(0);
  #lastBytes = Buffer.alloc(0);
  #sentAt = Infinity;
  #isDone = false;
  /** @type {Handle | undefined} */
  #arrival;
  /** @type {any} */
  #endpoint;

  /** @param {OutsideRequest} request */
  constructor(request) {
    const [, method, target, body] = /^(\S+) (\S+)(?: (.*))?$/s.exec(request.text) ?? [];
    this.request = request;
    this.method = method;
    this.name = `${method} ${target}`;
    this.bytes = bytesOf(method, target, body);
  }

  /** A request that was made on screen has its time from the start of the run.
   * @param {any} listener @param {number} firstListened */
  sendTo(listener, firstListened) {
    const { time, isLive } = this.request;
    const due = isLive ? time : firstListened + Math.max(time, QUICKEST_MS);
    const connect = () => {
      this.#endpoint = listener.acceptFromOutside(this, host.label('request', 'request', this.name));
    };
    if (due >= host.now()) {
      const label = host.label('connection', 'server', this.name);
      this.#sentAt = due;
      this.#arrival = host.connection(label, connect, due - host.now(), !host.profile.oldStreams);
    }
  }

  /** Only the first outcome counts. @param {string} outcome */
  #settle(outcome, reply = '') {
    if (!this.#isDone) {
      this.#isDone = true;
      host.noteReply(outcome, this.name, Math.max(host.now() - this.#sentAt, 0), reply);
    }
  }

  // A request that has yet to be sent is told of at the end, rather than before its time.
  serverCloses() {
    if (!this.#endpoint) {
      host.closeHandle(this.#arrival);
      if (this.#sentAt < host.now()) {
        this.#settle('cut-off');
      }
      this.#sentAt = Infinity;
    }
  }

  /** @param {boolean} stillListens */
  giveUp(stillListens) {
    this.serverCloses();
    const ending = stillListens ? 'unanswered' : 'cut-off';
    this.#settle(this.#endpoint ? ending : 'refused');
  }

  /** @param {any} bytes */
  data(bytes) {
    this.#lastBytes = bytes;
    this.#parser.feed(bytes);
  }

  end() {
    this.#parser.finish();
    this.reset();
  }

  reset() {
    this.#endpoint?.close();
    this.#settle('cut-off');
  }

  /** @param {string[]} words @param {string[]} rawHeaders */
  head([, code, ...reason], rawHeaders) {
    this.#status = [code, ...reason].join(' ');
    if (this.method === 'HEAD' || /^(1..|204|304)$/.test(code)) {
      return 0;
    }
    return bodyLengthOf(headersOf(rawHeaders), Infinity);
  }

  /** @param {any} bytes */
  body(bytes) {
    this.#body = Buffer.concat([this.#body, bytes.subarray(0, SHOWN_BYTES - this.#body.length)]);
  }

  complete() {
    const body = this.#body.toString().replace(/\s+/g, ' ').trim();
    if (!this.#status.startsWith('1')) {
      this.#settle('reply', body ? `${this.#status} · ${body}` : this.#status);
    }
  }

  // A server that does not speak HTTP has still replied.
  invalid() {
    this.#settle('reply', this.#lastBytes.toString('utf8', 0, SHOWN_BYTES).trim());
  }
}

const clients = host.requests().map((request) => new Client(request));

// A request is known by its name, so those that read alike are numbered.
for (const name of new Set(clients.map((client) => client.name))) {
  const alike = clients.filter((client) => client.name === name);
  alike.forEach((client, index) => {
    client.name += alike.length > 1 ? ` #${index + 1}` : '';
  });
}

/** @type {number | undefined} */
let firstListened;
let hasServer = false;

/** Requests go to the first server. Once that has closed, they go to the next one that listens.
 * @param {any} listener */
function offerServer(listener) {
  if (!hasServer) {
    const since = firstListened ?? host.now();
    hasServer = true;
    firstListened = since;
    clients.forEach((client) => client.sendTo(listener, since));
    listener.onClose = () => {
      hasServer = false;
      clients.forEach((client) => client.serverCloses());
    };
  }
}

/** @param {boolean} stillListens */
function finish(stillListens) {
  clients.forEach((client) => client.giveUp(stillListens));
}

module.exports = { offerServer, finish };
