// TextEncoder, TextDecoder (for UTF-8 only), atob and btoa.

const { completeGlobals } = require('common/names');
const { toBase64, fromBase64 } = require('common/base64');
const utf8 = require('common/utf8');

class TextEncoder {
  get encoding() {
    return 'utf-8';
  }

  encode(text = '') {
    return utf8.encode(String(text));
  }

  encodeInto(text, target) {
    const fitting = utf8.encode(text).subarray(0, target.length);
    const whole = fitting.subarray(0, fitting.length - utf8.unfinishedLength(fitting));
    target.set(whole);
    return { read: utf8.decode(whole).length, written: whole.length };
  }
}

function bytesOf(input) {
  if (ArrayBuffer.isView(input)) {
    return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  }
  if (input instanceof ArrayBuffer || input instanceof SharedArrayBuffer) {
    return new Uint8Array(input);
  }
  const expected = 'an instance of ArrayBuffer or ArrayBufferView';
  throw require('common/errors').invalidType('input', expected, input);
}

function rejectMalformed() {
  const message = 'The encoded data was not valid for encoding utf-8';
  throw require('common/errors').coded(TypeError, 'ERR_ENCODING_INVALID_ENCODED_DATA', message);
}

class TextDecoder {
  #held = [];
  #started = false;

  constructor(label = 'utf-8', options = {}) {
    if (!/^utf-?8$/i.test(label)) {
      host.notModelled(`TextDecoder('${label}')`);
    }
    this.encoding = 'utf-8';
    this.fatal = Boolean(options.fatal);
    this.ignoreBOM = Boolean(options.ignoreBOM);
  }

  decode(input = new Uint8Array(), { stream = false } = {}) {
    const bytes = new Uint8Array([...this.#held, ...bytesOf(input)]);
    const end = bytes.length - (stream ? utf8.unfinishedLength(bytes) : 0);
    const keepsMark = this.ignoreBOM || this.#started;
    this.#held = bytes.subarray(end);
    this.#started = stream && (this.#started || end > 0);
    const text = utf8.decode(bytes.subarray(0, end), this.fatal ? rejectMalformed : undefined);
    return keepsMark ? text : text.replace(/^\uFEFF/, '');
  }
}

function invalidCharacter(message = 'Invalid character') {
  const { DOMException } = require('common/dom-exception');
  return new DOMException(message, 'InvalidCharacterError');
}

function btoa(data) {
  const text = String(data);
  if (/[^\0-\xff]/.test(text)) {
    throw invalidCharacter();
  }
  return toBase64(Array.from(text, (character) => character.charCodeAt(0)));
}

function atob(data) {
  const text = String(data).replace(/[\t\n\f\r ]/g, '');
  const digits = text.length % 4 === 0 ? text.replace(/==?$/, '') : text;
  if (/[^A-Za-z0-9+/]/.test(digits)) {
    throw invalidCharacter();
  }
  if (digits.length % 4 === 1) {
    throw invalidCharacter('The string to be decoded is not correctly encoded.');
  }
  return Array.from(fromBase64(digits), (byte) => String.fromCharCode(byte)).join('');
}

module.exports = completeGlobals({ TextEncoder, TextDecoder, atob, btoa });
