// Percent-encoding, for the parts of a URL and for form data.

const utf8 = require('common/utf8');

function escapeByte(byte) {
  return `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
}

// Controls, spaces and all beyond ASCII are escaped everywhere. `unsafe` lists the others.
function percentEncode(text, unsafe) {
  return text.replace(/[^a-z0-9]/gu, (character) => {
    const isSafe = character > ' ' && character <= '~' && !unsafe.includes(character);
    return isSafe ? character : Array.from(utf8.encode(character), escapeByte).join('');
  });
}

// Unlike decodeURIComponent, it never throws.
function percentDecode(text) {
  return text.replace(/(?:%[0-9a-f]{2})+/gi, (run) => {
    return utf8.decode(Uint8Array.from(run.slice(1).split('%'), (pair) => parseInt(pair, 16)));
  });
}

module.exports = { percentEncode, percentDecode };
