// UTF-8 in both directions, with malformed input replaced as the Encoding Standard says.

const REPLACEMENT = '\uFFFD';
const CONTINUATION = [0x80, 0xbf];

// After these leads the range narrows, to rule out overlong forms, surrogates and huge values.
const SECOND_BYTES = {
  0xe0: [0xa0, 0xbf], 0xed: [0x80, 0x9f], 0xf0: [0x90, 0xbf], 0xf4: [0x80, 0x8f],
};

function sequenceLength(lead) {
  if (lead < 0xc2 || lead > 0xf4) {
    return 1;
  }
  return lead < 0xe0 ? 2 : 3 + Number(lead >= 0xf0);
}

// How many bytes from `start` belong to one character, whether or not they complete it.
function matchedLength(bytes, start) {
  const wanted = sequenceLength(bytes[start]);
  for (let length = 1; length < wanted; length++) {
    const [low, high] = (length === 1 && SECOND_BYTES[bytes[start]]) || CONTINUATION;
    if (!(bytes[start + length] >= low && bytes[start + length] <= high)) {
      return length;
    }
  }
  return wanted;
}

function decodeWellFormed(bytes) {
  return host.decode(new Uint8Array(bytes).buffer);
}

function decodeByCharacter(bytes, onMalformed) {
  let text = '';
  for (let start = 0; start < bytes.length;) {
    const lead = bytes[start];
    const length = matchedLength(bytes, start);
    if (lead < 0x80 || (length > 1 && length === sequenceLength(lead))) {
      text += decodeWellFormed(bytes.subarray(start, start + length));
    } else {
      onMalformed?.();
      text += REPLACEMENT;
    }
    start += length;
  }
  return text;
}

function decode(bytes, onMalformed) {
  // The engine is much faster, but has its own idea of how many replacements bad bytes earn.
  const text = decodeWellFormed(bytes);
  return /[\uFFFD\uD800-\uDFFF]/.test(text) ? decodeByCharacter(bytes, onMalformed) : text;
}

function encode(text) {
  return new Uint8Array(host.encode(text.toWellFormed()));
}

// The number of bytes at the end that begin a character and do not finish it.
function unfinishedLength(bytes) {
  for (let length = 1; length <= Math.min(3, bytes.length); length++) {
    const start = bytes.length - length;
    if (sequenceLength(bytes[start]) > length && matchedLength(bytes, start) === length) {
      return length;
    }
  }
  return 0;
}

module.exports = { decode, encode, unfinishedLength };
