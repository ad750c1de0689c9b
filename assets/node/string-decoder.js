// StringDecoder: turns chunks into text, holding back a character that is split between two.

const { completeModule } = require('common/names');
const { invalidType } = require('common/errors');
const { unfinishedLength } = require('common/utf8');
const { Buffer } = require('node/buffer');
const { encodingNamed } = require('node/buffer/encodings');

function unfinishedUtf16(bytes) {
  const odd = bytes.length % 2;
  const endsInHighSurrogate = (bytes[bytes.length - odd - 1] & 0xfc) === 0xd8;
  return endsInHighSurrogate ? odd + 2 : odd;
}

const HELD_LENGTHS = {
  utf8: unfinishedLength,
  utf16le: unfinishedUtf16,
  base64: (bytes) => bytes.length % 3,
  base64url: (bytes) => bytes.length % 3,
};

const held = new WeakMap();

// It is a function, not a class, because older packages call it to inherit from it.
function StringDecoder(encoding) {
  this.encoding = encodingNamed(encoding).name;
  held.set(this, Buffer.alloc(0));
}

Object.assign(StringDecoder.prototype, {
  write(chunk) {
    if (typeof chunk === 'string') {
      return chunk;
    }
    if (!ArrayBuffer.isView(chunk)) {
      throw invalidType('buf', 'an instance of Buffer, TypedArray, or DataView', chunk);
    }
    const added = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    const bytes = Buffer.concat([held.get(this), added]);
    const end = bytes.length - (HELD_LENGTHS[this.encoding]?.(bytes) ?? 0);
    held.set(this, bytes.subarray(end));
    return bytes.toString(this.encoding, 0, end);
  },
  end(chunk = '') {
    const text = this.write(chunk) + held.get(this).toString(this.encoding);
    held.set(this, Buffer.alloc(0));
    return text;
  },
});

module.exports = completeModule({ StringDecoder }, 'string_decoder');
