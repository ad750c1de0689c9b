// Blob and File. A browser keeps their bytes in another process, so reading takes a task there.
// Node keeps the parts that it was given, and goes through them a step at a time.

const { completeGlobals } = require('common/names');
const { showAs } = require('common/streams/insides');
const utf8 = require('common/utf8');

const { inBrowser } = host.profile;
const READ_MS = 0.2;
const NOTHING = new Uint8Array();

/** @type {WeakMap<object, Uint8Array[]>} */
const contents = new WeakMap();

/** Copies, since the program may go on to change its own. @param {any} value */
function partsOf(value) {
  if (ArrayBuffer.isView(value)) {
    return [new Uint8Array(value.buffer, value.byteOffset, value.byteLength).slice()];
  }
  if (value instanceof ArrayBuffer) {
    return [new Uint8Array(value).slice()];
  }
  return contents.get(value) ?? [utf8.encode(String(value))];
}

/** @param {Uint8Array[]} parts */
function lengthOf(parts) {
  return parts.reduce((sum, part) => sum + part.length, 0);
}

/** @param {Uint8Array[]} parts */
function joinBytes(parts) {
  const whole = new Uint8Array(lengthOf(parts));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}

/** @param {Uint8Array} bytes */
function textOf(bytes) {
  return utf8.decode(bytes).replace(/^\uFEFF/, '');
}

/** In Node, moving on to the next part is a step of its own. @param {Uint8Array[]} parts */
function stepsThrough(parts) {
  return parts.flatMap((part) => [NOTHING, part]).slice(1);
}

/** @param {string} method @param {Action} action */
function inLaterTask(method, action) {
  host.post(host.label('io', `blob.${method}`, 'read'), action, { delay: READ_MS, racy: true });
}

/** @param {Blob} blob @param {string} method @param {(bytes: Uint8Array) => unknown} convert */
function read(blob, method, convert) {
  const parts = partsOf(blob);
  const { promise, resolve } = Promise.withResolvers();
  const deliver = () => resolve(convert(joinBytes(parts)));
  if (inBrowser) {
    inLaterTask(method, deliver);
    return promise;
  }
  let steps = stepsThrough(parts).length + (method === 'arrayBuffer' ? 0 : 1);
  const readBlob = () => (steps-- > 0 ? host.queueMicrotask(readBlob) : deliver());
  readBlob();
  return promise;
}

/** @param {Uint8Array[]} parts @returns {(source: any, done: Action) => void} */
function pullInNode(parts) {
  const steps = stepsThrough(parts);
  return function pull(source, done) {
    const part = steps.shift();
    if (!part || !source.isOpen) {
      source.close();
      return;
    }
    if (part.length > 0) {
      source.enqueue(part.slice());
    }
    host.setImmediate(function readBlob() {
      return source.desiredSize < 0 ? host.queueMicrotask(done) : pull(source, done);
    });
  };
}

/** @param {Uint8Array[]} parts @returns {(source: any) => void} */
function pullInBrowser(parts) {
  return (source) => inLaterTask('stream', () => {
    if (lengthOf(parts) > 0) {
      source.enqueue(joinBytes(parts));
    }
    source.close();
  });
}

class Blob {
  #type;

  /** @param {any} parts @param {{ type?: string }} [options] */
  constructor(parts = [], options = undefined) {
    if (typeof parts !== 'object' || !parts?.[Symbol.iterator]) {
      const message = 'Value can not be converted to sequence.';
      throw require('common/errors').coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
    }
    const type = String(options?.type ?? '');
    this.#type = /[^ -~]/.test(type) ? '' : type.toLowerCase();
    contents.set(this, [...parts].flatMap(partsOf));
  }

  get size() {
    return lengthOf(partsOf(this));
  }

  get type() {
    return this.#type;
  }

  slice(start = 0, end = this.size, type = '') {
    const place = (/** @type {number} */ at) => (at < 0 ? Math.max(this.size + at, 0) : at);
    const pieces = [];
    let offset = 0;
    for (const part of partsOf(this)) {
      const [from, to] = [start, end].map((at) => Math.max(place(at) - offset, 0));
      pieces.push(part.subarray(from, to));
      offset += part.length;
    }
    return new Blob(pieces.filter((piece) => piece.length > 0), { type });
  }

  text() {
    return read(this, 'text', textOf);
  }

  arrayBuffer() {
    return read(this, 'arrayBuffer', (bytes) => bytes.buffer);
  }

  bytes() {
    return read(this, 'bytes', (bytes) => bytes);
  }

  stream() {
    const pull = (inBrowser ? pullInBrowser : pullInNode)(partsOf(this));
    return require('common/streams/bytes').byteStream(pull);
  }
}

class File extends Blob {
  #name;
  #lastModified;

  /** @param {unknown} parts @param {string} name @param {Record<string, any>} [options] */
  constructor(parts, name, options = undefined) {
    super(parts, options);
    this.#name = String(name);
    this.#lastModified = Number(options?.lastModified ?? Math.floor(host.epoch + host.now()));
  }

  get name() {
    return this.#name;
  }

  get lastModified() {
    return this.#lastModified;
  }
}

showAs(Blob, (/** @type {Blob} */ { size, type }) => ({ size, type }));
showAs(File, (/** @type {File} */ file) => {
  const { size, type, name, lastModified } = file;
  return { size, type, name, lastModified };
});

module.exports = completeGlobals({ Blob, File, partsOf, joinBytes, textOf });
