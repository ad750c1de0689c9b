// The encodings that Buffer knows. Each turns text into bytes and back.

const { toBase64, fromBase64 } = require('common/base64');
const { coded } = require('common/errors');
const utf8 = require('common/utf8');

const ALIASES = {
  'utf-8': 'utf8', binary: 'latin1', ucs2: 'utf16le', 'ucs-2': 'utf16le', 'utf-16le': 'utf16le',
};

function codeUnits(text) {
  return text.split('').map((character) => character.charCodeAt(0));
}

function textOf(units, mask) {
  return Array.from(units, (unit) => String.fromCharCode(unit & mask)).join('');
}

function fromLatin1(text) {
  return new Uint8Array(codeUnits(text));
}

function fromHex(text) {
  const pairs = text.match(/^(?:[0-9a-f]{2})*/i)[0].match(/../g) ?? [];
  return Uint8Array.from(pairs, (pair) => parseInt(pair, 16));
}

function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function toBase64Url(bytes) {
  return toBase64(bytes).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function fromUtf16(text) {
  return new Uint8Array(new Uint16Array(codeUnits(text)).buffer);
}

function toUtf16(bytes) {
  return textOf(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1), 0xffff);
}

const ENCODINGS = new Map([
  { name: 'utf8', encode: utf8.encode, decode: utf8.decode },
  { name: 'hex', encode: fromHex, decode: toHex },
  { name: 'base64', encode: fromBase64, decode: toBase64 },
  { name: 'base64url', encode: fromBase64, decode: toBase64Url },
  { name: 'latin1', encode: fromLatin1, decode: (bytes) => textOf(bytes, 0xff) },
  { name: 'ascii', encode: fromLatin1, decode: (bytes) => textOf(bytes, 0x7f) },
  { name: 'utf16le', encode: fromUtf16, decode: toUtf16 },
].map((encoding) => [encoding.name, encoding]));

function findEncoding(name) {
  const key = String(name).toLowerCase();
  return ENCODINGS.get(ALIASES[key] ?? key);
}

function encodingNamed(name) {
  const encoding = findEncoding(name || 'utf8');
  if (!encoding) {
    throw coded(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${name}`);
  }
  return encoding;
}

module.exports = { findEncoding, encodingNamed };
