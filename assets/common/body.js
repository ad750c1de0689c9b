// The body of a response. Most programs take it whole, so it becomes a stream only when asked.

const { Blob, partsOf, joinBytes } = require('common/blob');
const { insides, insideOf } = require('common/streams/insides');

const { inBrowser } = host.profile;
const TEXT_TYPE = 'text/plain;charset=UTF-8';
const FORM_TYPE = 'application/x-www-form-urlencoded;charset=UTF-8';

/**
 * @typedef {(bytes: Uint8Array) => void} Deliver
 *
 * @typedef {object} Content Either function may be called once for each clone.
 * @property {() => any} open gives it as a ReadableStream
 * @property {(deliver: Deliver, fail: Function) => void} [whole] gives it without a stream
 */

/** A browser reads even a body that the program made in a task of its own.
 * @param {Action} action */
function inLaterTask(action) {
  host.post(host.label('io', 'fetch', 'body'), action);
}

/** @param {Uint8Array} bytes @param {boolean} isFetched */
function streamOfBytes(bytes, isFetched) {
  const { byteStream } = require('common/streams/bytes');
  /** @param {any} source */
  function fill(source) {
    if (bytes.length > 0) {
      source.enqueue(bytes.slice());
    }
    const closeBody = () => source.close();
    return inBrowser ? closeBody() : host.queueMicrotask(closeBody);
  }
  if (inBrowser) {
    return byteStream(isFetched ? (/** @type {any} */ to) => inLaterTask(() => fill(to)) : fill);
  }
  const stream = byteStream(() => {});
  fill(insideOf(stream));
  return stream;
}

/** @param {Uint8Array} bytes @returns {Content} */
function contentOfBytes(bytes, isFetched = false) {
  /** @param {Deliver} deliver */
  function whole(deliver) {
    const endBody = () => deliver(bytes.slice());
    const readBody = () => host.queueMicrotask(endBody);
    return inBrowser ? inLaterTask(endBody) : host.queueMicrotask(readBody);
  }
  return { whole, open: () => streamOfBytes(bytes, isFetched) };
}

/** Node takes any async iterable, such as a stream of its own, of text or bytes.
 * @param {AsyncIterable<unknown>} iterable */
function streamOfIterable(iterable) {
  const { after, later } = require('common/streams/promises');
  const iterator = iterable[Symbol.asyncIterator]();
  /** @param {any} source @param {Action} pullFinished */
  function pull(source, pullFinished) {
    const closeBody = () => source.close();
    /** @param {IteratorResult<unknown>} step */
    function fillBody({ done, value }) {
      if (!done) {
        source.enqueue(joinBytes(partsOf(value)));
      }
      later(done ? closeBody : pullFinished);
    }
    after(iterator.next(), fillBody, source.fail);
  }
  return require('common/streams/bytes').byteStream(pull, () => iterator.return?.());
}

/** @param {any} value */
const isStream = (value) => insides.get(value)?.isDisturbed !== undefined;

/** The bytes of a body that is no stream. @param {any} value */
function bytesOf(value) {
  if (isStream(value) || value[Symbol.asyncIterator] || value[Symbol.toStringTag] === 'FormData') {
    host.notModelled(`a ${value.constructor?.name || 'generator'} as this body`);
  }
  return joinBytes(partsOf(value));
}

/** @param {any} value that the program gives as a body @returns {Content} */
function contentOf(value) {
  if (isStream(value)) {
    return { open: () => value };
  }
  if (!inBrowser && value[Symbol.asyncIterator]) {
    return { open: () => streamOfIterable(value) };
  }
  const isSlow = value instanceof Blob && !inBrowser;
  return isSlow ? { open: () => value.stream() } : contentOfBytes(bytesOf(value));
}

/** The Content-Type that goes with a body, or ''. @param {any} value */
function typeOf(value) {
  if (value instanceof Blob) {
    return value.type;
  }
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer || value[Symbol.asyncIterator]) {
    return '';
  }
  if (typeof value !== 'object') {
    return TEXT_TYPE;
  }
  return value instanceof require('common/url').URLSearchParams ? FORM_TYPE : TEXT_TYPE;
}

/** @param {any} stream @param {Deliver} deliver @param {(error: unknown) => void} fail */
function readAll(stream, deliver, fail) {
  const reader = stream.getReader();
  /** @type {Uint8Array[]} */
  const chunks = [];
  const endBody = () => deliver(joinBytes(chunks));
  /** @param {IteratorResult<unknown>} result */
  function readBody({ done, value }) {
    if (done) {
      return inBrowser ? inLaterTask(endBody) : endBody();
    }
    if (!(value instanceof Uint8Array)) {
      return fail(new TypeError(inBrowser ? 'Failed to fetch' : 'Received non-Uint8Array chunk'));
    }
    chunks.push(value);
    host.react(reader.read(), readBody, fail);
  }
  host.react(reader.read(), readBody, fail);
}

class Body {
  #content;
  /** @type {any} */
  #stream;
  #isTaken = false;

  /** @param {Content} content */
  constructor(content) {
    this.#content = content;
    this.#stream = content.whole ? undefined : content.open();
  }

  get stream() {
    if (!this.#stream && this.#isTaken) {
      this.#stream = streamOfBytes(new Uint8Array(), false);
      this.#stream.getReader();
    }
    this.#stream ??= this.#content.open();
    return this.#stream;
  }

  get isUsed() {
    return this.#isTaken || Boolean(this.#stream && insideOf(this.#stream).isDisturbed);
  }

  get isLocked() {
    return Boolean(this.#stream?.locked);
  }

  clone() {
    if (!this.#stream) {
      return new Body(this.#content);
    }
    const [kept, given] = this.#stream.tee();
    this.#stream = kept;
    return new Body({ open: () => given });
  }

  /** @param {Deliver} deliver @param {(error: unknown) => void} fail */
  take(deliver, fail) {
    this.#isTaken = true;
    if (this.#stream) {
      readAll(this.#stream, deliver, fail);
    } else {
      this.#content.whole?.(deliver, fail);
    }
  }
}

module.exports = { Body, contentOf, contentOfBytes, bytesOf, typeOf };
