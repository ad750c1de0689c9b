// Splits the bytes of a connection into HTTP messages.

const { Buffer } = require('node/buffer');

const START_LINE = /^(?:([A-Z-]+) [!-~]+ HTTP\/1\.[01]|HTTP\/1\.[01] \d{3}.*)$/;

function splitHeader(line) {
  const colon = line.indexOf(':');
  return [line.slice(0, colon), line.slice(colon + 1).trim()];
}

// `handler.head(words, rawHeaders)` gives the body's length: a number, Infinity or 'chunked'.
// `handler.body(bytes)` gives true to stop the parser until its `resume()`.
// The handler also has `complete()` and `invalid()`.
class Parser {
  #handler;
  #input = Buffer.alloc(0);
  #step = this.#readHead;
  #remaining = 0;
  #chunked = false;
  #stopped = false;

  constructor(handler) {
    this.#handler = handler;
  }

  feed(bytes) {
    this.#input = this.#input.length > 0 ? Buffer.concat([this.#input, bytes]) : bytes;
    let progressed = true;
    while (progressed && !this.#stopped) {
      progressed = this.#step();
    }
  }

  resume() {
    this.#stopped = false;
    this.feed(Buffer.alloc(0));
  }

  // A body of no stated length ends with the connection.
  finish() {
    if (this.#remaining === Infinity) {
      this.#complete();
    }
  }

  #take(count) {
    const bytes = this.#input.subarray(0, count);
    this.#input = this.#input.subarray(bytes.length);
    return bytes;
  }

  #takeUntil(mark) {
    const index = this.#input.indexOf(mark);
    return index < 0 ? null : this.#take(index + mark.length).toString('latin1').trim();
  }

  #reject() {
    this.#stopped = true;
    this.#handler.invalid();
    return false;
  }

  #readHead() {
    if (!/^(\s*[A-Z]|\s*$)/.test(this.#input.toString('latin1', 0, 3))) {
      return this.#reject();
    }
    const head = this.#takeUntil('\r\n\r\n');
    if (head === null) {
      return false;
    }
    const [first, ...lines] = head.split('\r\n');
    const [isValid, method = 'GET'] = START_LINE.exec(first) ?? [];
    if (!isValid || (method !== 'GET' && !require('node/http').METHODS.includes(method))) {
      return this.#reject();
    }
    const length = this.#handler.head(first.split(' '), lines.flatMap(splitHeader));
    this.#chunked = length === 'chunked';
    this.#remaining = this.#chunked ? 0 : length;
    this.#step = this.#readBody;
    return true;
  }

  #readBody() {
    if (this.#remaining === 0) {
      this.#step = this.#chunked ? this.#readChunkSize : this.#complete;
      return true;
    }
    const bytes = this.#take(this.#remaining);
    this.#remaining -= bytes.length;
    this.#stopped = bytes.length > 0 && this.#handler.body(bytes) === true;
    return bytes.length > 0;
  }

  #readChunkSize() {
    const line = this.#takeUntil('\r\n');
    if (!line) {
      return line !== null;
    }
    this.#remaining = Number.parseInt(line, 16);
    this.#step = this.#remaining > 0 ? this.#readBody : this.#readTrailer;
    return this.#remaining >= 0 || this.#reject();
  }

  #readTrailer() {
    const line = this.#takeUntil('\r\n');
    return line === '' ? this.#complete() : line !== null;
  }

  #complete() {
    this.#remaining = 0;
    this.#step = this.#readHead;
    this.#handler.complete();
    return true;
  }
}

module.exports = { Parser };
