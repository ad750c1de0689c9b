// FileReader. One task begins the read, and a later one brings all of the bytes.

const { Blob, joinBytes, partsOf, textOf } = require('common/blob');
const { DOMException } = require('common/dom-exception');
const { EventTarget, fire } = require('common/event-target');
const { completeGlobals } = require('common/names');

const READ_MS = 0.2;
const [EMPTY, LOADING, DONE] = [0, 1, 2];

class FileReader extends EventTarget {
  readyState = EMPTY;
  /** @type {unknown} */
  result = null;
  error = null;
  #task = 0;
  #progress = { lengthComputable: false, loaded: 0, total: 0 };

  /** @param {any} blob @param {string} encoding */
  readAsText(blob, encoding = 'utf-8') {
    if (!/^utf-?8$/i.test(encoding)) {
      host.notModelled(`the encoding ${encoding}`);
    }
    this.#read(blob, textOf);
  }

  /** @param {any} blob */
  readAsArrayBuffer(blob) {
    this.#read(blob, (bytes) => bytes.buffer);
  }

  /** @param {any} blob */
  readAsDataURL(blob) {
    const start = `data:${blob?.type || 'application/octet-stream'};base64,`;
    this.#read(blob, (bytes) => start + require('common/base64').toBase64(bytes));
  }

  abort() {
    if (this.readyState === LOADING) {
      host.cancel(this.#task);
      this.error = new DOMException('An ongoing operation was aborted.', 'AbortError');
      this.#end('abort');
    }
  }

  /** @param {unknown} blob @param {(bytes: Uint8Array) => unknown} convert */
  #read(blob, convert) {
    if (!(blob instanceof Blob)) {
      throw new TypeError("parameter 1 is not of type 'Blob'.");
    }
    if (this.readyState === LOADING) {
      throw new DOMException('The object is already busy reading Blobs.', 'InvalidStateError');
    }
    const bytes = joinBytes(partsOf(blob));
    Object.assign(this, { readyState: LOADING, result: null, error: null });
    this.#progress = { lengthComputable: false, loaded: 0, total: 0 };
    this.#later('start', () => {
      this.#progress = { lengthComputable: true, loaded: 0, total: bytes.length };
      this.#later('read', () => this.#receive(bytes, convert));
      this.#tell('loadstart');
    });
  }

  /** @param {string} step @param {Action} action */
  #later(step, action) {
    const options = { carrier: true, racy: true, delay: READ_MS };
    this.#task = host.post(host.label('io', 'FileReader', step), action, options);
  }

  /** A listener may abort the read, and may begin another.
   * @param {Uint8Array} bytes @param {(bytes: Uint8Array) => unknown} convert */
  #receive(bytes, convert) {
    const task = this.#task;
    this.#progress.loaded = bytes.length;
    if (bytes.length > 0) {
      this.#tell('progress');
    }
    if (this.readyState === LOADING && this.#task === task) {
      this.result = convert(bytes);
      this.#end('load');
    }
  }

  /** @param {string} type */
  #end(type) {
    this.readyState = DONE;
    this.#tell(type);
    if (this.readyState === DONE) {
      this.#tell('loadend');
    }
  }

  /** @param {string} type */
  #tell(type) {
    fire(this, type, 'ProgressEvent', this.#progress);
  }
}

module.exports = completeGlobals({ FileReader });
