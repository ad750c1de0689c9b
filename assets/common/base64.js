// Base64, for Buffer, atob and btoa.

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

function toBase64(bytes) {
  let text = '';
  for (let start = 0; start < bytes.length; start += 3) {
    const group = (bytes[start] << 16) | (bytes[start + 1] << 8) | bytes[start + 2];
    for (let place = 0; place < 4; place++) {
      text += start + place > bytes.length ? '=' : DIGITS[(group >> (18 - 6 * place)) & 63];
    }
  }
  return text;
}

// As forgiving as Buffer is: it takes either alphabet, and skips whatever is in neither.
function fromBase64(text) {
  const bytes = [];
  let bits = 0;
  let count = 0;
  for (const character of text.split('=')[0].replaceAll('-', '+').replaceAll('_', '/')) {
    const digit = DIGITS.indexOf(character);
    if (digit >= 0) {
      bits = (bits << 6) | digit;
      count += 6;
    }
    if (count >= 8) {
      count -= 8;
      bytes.push((bits >> count) & 0xff);
    }
  }
  return new Uint8Array(bytes);
}

module.exports = { toBase64, fromBase64 };
