// What a Request and a Response share: headers, and a body that can be read once.

const { Blob, textOf } = require('common/blob');
const { Body, contentOf, typeOf } = require('common/body');
const { insideOf } = require('common/streams/insides');

/** @type {WeakMap<Message, any>} */
const bodies = new WeakMap();

/** @param {Message} message @param {string} method */
function usableBody(message, method) {
  const body = bodies.get(message);
  if (!body?.isUsed && !body?.isLocked) {
    return body;
  }
  const { name } = message.constructor;
  if (host.profile.inBrowser) {
    const used = method === 'clone' ? `${name} body is already used` : 'body stream already read';
    const reason = body.isUsed ? used : 'body stream is locked';
    throw new TypeError(`Failed to execute '${method}' on '${name}': ${reason}`);
  }
  throw new TypeError(method === 'clone'
    ? `${name}.clone: Body has already been consumed.`
    : 'Body is unusable: Body has already been read');
}

class Message {
  #signal;

  /** @param {unknown} body @param {any} headers @param {any} [signal] of its fetch */
  constructor(body, headers, signal) {
    const isGiven = body !== null && !(body instanceof Body);
    bodies.set(this, isGiven ? new Body(contentOf(body)) : body);
    if (isGiven && typeOf(body) && !headers.has('content-type')) {
      headers.set('content-type', typeOf(body));
    }
    this.headers = headers;
    this.#signal = signal;
  }

  get body() {
    const stream = bodies.get(this)?.stream ?? null;
    const signal = this.#signal;
    // In a browser, an abort spoils even a body that has arrived.
    if (stream && signal && host.profile.inBrowser) {
      const spoil = () => insideOf(stream).fail(signal.reason);
      if (signal.aborted) {
        spoil();
      }
      require('common/abort').whenAborted(signal, spoil);
    }
    return stream;
  }

  get bodyUsed() {
    return bodies.get(this)?.isUsed ?? false;
  }

  /** @param {string} method @param {(bytes: Uint8Array) => unknown} convert */
  #take(method, convert) {
    return new Promise((resolve, reject) => {
      /** @param {Uint8Array} bytes */
      function deliver(bytes) {
        try {
          resolve(convert(bytes));
        } catch (error) {
          reject(error);
        }
      }
      const body = usableBody(this, method);
      if (this.#signal?.aborted) {
        throw this.#signal.reason;
      }
      return body ? body.take(deliver, reject) : deliver(new Uint8Array());
    });
  }

  text() {
    return this.#take('text', textOf);
  }

  json() {
    return this.#take('json', (bytes) => JSON.parse(textOf(bytes)));
  }

  arrayBuffer() {
    return this.#take('arrayBuffer', (bytes) => bytes.buffer);
  }

  bytes() {
    return this.#take('bytes', (bytes) => bytes);
  }

  blob() {
    const type = this.headers.get('content-type')?.replace(/;\s+/g, ';');
    return this.#take('blob', (bytes) => new Blob([bytes], { type }));
  }
}

/** For a clone to be made with. @param {Message} message */
function copyOfBody(message) {
  return usableBody(message, 'clone')?.clone() ?? null;
}

module.exports = { Message, copyOfBody };
