// TextEncoderStream and TextDecoderStream. A character may be split between two chunks.

const { addAccessor } = require('common/members');
const { completeGlobals } = require('common/names');
const { TextDecoder } = require('common/encoding');
const { TransformStream } = require('common/streams/transform');
const utf8 = require('common/utf8');

/** @param {ArrayLike<unknown>} output @param {any} controller */
function send(output, controller) {
  if (output.length > 0) {
    controller.enqueue(output);
  }
}

/** @param {(chunk: any) => ArrayLike<unknown>} convert @param {(controller: any) => void} flush */
function converter(convert, flush) {
  /** @param {unknown} chunk @param {unknown} controller */
  const transform = (chunk, controller) => send(convert(chunk), controller);
  return new TransformStream({ transform, flush });
}

/** @param {Function} Class @param {string[]} names @param {(stream: any) => any} ownerOf */
function passGettersOn(Class, names, ownerOf) {
  for (const name of names) {
    addAccessor(Class.prototype, name, { get: (/** @type {any} */ self) => ownerOf(self)[name] });
  }
}

class TextEncoderStream {
  #held = '';
  #pair = converter(
    (chunk) => this.#encode(String(chunk)),
    (controller) => send(utf8.encode(this.#held), controller),
  );

  /** @param {string} chunk */
  #encode(chunk) {
    const text = this.#held + chunk;
    const end = /[\uD800-\uDBFF]$/.test(text) ? text.length - 1 : text.length;
    this.#held = text.slice(end);
    return utf8.encode(text.slice(0, end));
  }

  get encoding() {
    return 'utf-8';
  }

  static {
    passGettersOn(this, ['readable', 'writable'], (stream) => stream.#pair);
  }
}

class TextDecoderStream {
  #decoder;
  #pair;

  /** @param {string} [label] @param {object} [options] */
  constructor(label, options) {
    const decoder = new TextDecoder(label, options);
    this.#decoder = decoder;
    this.#pair = converter((chunk) => decoder.decode(chunk, { stream: true }), (controller) => {
      send(decoder.decode(), controller);
      // Node ends the output here, a microtask before it would end anyway.
      if (!host.profile.inBrowser) {
        controller.terminate();
      }
    });
  }

  static {
    passGettersOn(this, ['encoding', 'fatal', 'ignoreBOM'], (stream) => stream.#decoder);
    passGettersOn(this, ['readable', 'writable'], (stream) => stream.#pair);
  }
}

module.exports = completeGlobals({ TextEncoderStream, TextDecoderStream });
