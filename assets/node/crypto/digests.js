// MD5, SHA-1 and SHA-256, from RFC 1321 and FIPS 180-4. Each stirs blocks of 16 words into a state.

const BLOCK_BYTES = 64;

/** @param {number} word @param {number} bits */
const rotate = (word, bits) => (word << bits) | (word >>> (32 - bits));
/** The first 32 bits after the point. @param {number} number */
const fractionOf = (number) => ((number % 1) * 2 ** 32) | 0;

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++) {
  if (PRIMES.every((prime) => number % prime !== 0)) {
    PRIMES.push(number);
  }
}
const CUBE_ROOTS = PRIMES.map((prime) => fractionOf(Math.cbrt(prime)));
const SINES = PRIMES.map((_, round) => fractionOf(Math.abs(Math.sin(round + 1))));
const MD5_SHIFTS = [[7, 12, 17, 22], [5, 9, 14, 20], [4, 11, 16, 23], [6, 10, 15, 21]];
const SHA1_ADDENDS = [0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6];
const COUNTING = [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0];

/** @param {number[]} state @param {number[]} words */
function stirMd5([a, b, c, d], words) {
  for (let round = 0; round < 64; round++) {
    const quarter = round >> 4;
    const mixed = [(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)][quarter];
    const word = words[[round, 5 * round + 1, 3 * round + 5, 7 * round][quarter] % 16];
    const turned = rotate((a + mixed + SINES[round] + word) | 0, MD5_SHIFTS[quarter][round % 4]);
    [a, b, c, d] = [d, (b + turned) | 0, b, c];
  }
  return [a, b, c, d];
}

/** @param {number[]} state @param {number[]} words */
function stirSha1([a, b, c, d, e], words) {
  for (let round = 0; round < 80; round++) {
    words[round] ??=
      rotate(words[round - 3] ^ words[round - 8] ^ words[round - 14] ^ words[round - 16], 1);
    const quarter = Math.floor(round / 20);
    const mixed = [(b & c) | (~b & d), b ^ c ^ d, (b & c) | (b & d) | (c & d), b ^ c ^ d][quarter];
    const sum = rotate(a, 5) + mixed + e + SHA1_ADDENDS[quarter] + words[round];
    [a, b, c, d, e] = [sum | 0, a, rotate(b, 30), c, d];
  }
  return [a, b, c, d, e];
}

/** @param {number[]} state @param {number[]} words */
function stirSha256([a, b, c, d, e, f, g, h], words) {
  for (let round = 16; round < 64; round++) {
    const far = words[round - 15];
    const near = words[round - 2];
    const fromFar = rotate(far, 25) ^ rotate(far, 14) ^ (far >>> 3);
    const fromNear = rotate(near, 15) ^ rotate(near, 13) ^ (near >>> 10);
    words[round] = (words[round - 16] + fromFar + words[round - 7] + fromNear) | 0;
  }
  for (let round = 0; round < 64; round++) {
    const chosen = (rotate(e, 26) ^ rotate(e, 21) ^ rotate(e, 7)) + ((e & f) ^ (~e & g));
    const voted = (rotate(a, 30) ^ rotate(a, 19) ^ rotate(a, 10)) + ((a & b) ^ (a & c) ^ (b & c));
    const sum = h + chosen + CUBE_ROOTS[round] + words[round];
    [a, b, c, d, e, f, g, h] = [(sum + voted) | 0, a, b, c, (d + sum) | 0, e, f, g];
  }
  return [a, b, c, d, e, f, g, h];
}

/** @type {Record<string, { start: number[], stir: typeof stirMd5, isLittleEndian?: boolean }>} */
const ALGORITHMS = {
  md5: { start: COUNTING.slice(0, 4), stir: stirMd5, isLittleEndian: true },
  sha1: { start: COUNTING, stir: stirSha1 },
  sha256: { start: PRIMES.slice(0, 8).map(Math.sqrt).map(fractionOf), stir: stirSha256 },
};

/** @param {string} algorithm @param {Uint8Array} bytes */
function digestOf(algorithm, bytes) {
  const { start, stir, isLittleEndian } = ALGORITHMS[algorithm];
  // After the message come a 1 bit, zeros, and its length in bits.
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  const input = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  input.setBigUint64(padded.length - 8, BigInt(bytes.length * 8), isLittleEndian);

  let state = start;
  for (let at = 0; at < padded.length; at += BLOCK_BYTES) {
    const words = Array.from({ length: 16 }, (_, i) => input.getInt32(at + 4 * i, isLittleEndian));
    const stirred = stir(state, words);
    state = state.map((word, i) => (word + stirred[i]) | 0);
  }
  const output = new DataView(new ArrayBuffer(4 * state.length));
  state.forEach((word, i) => output.setInt32(4 * i, word, isLittleEndian));
  return output.buffer;
}

module.exports = { digestOf, NAMES: Object.keys(ALGORITHMS) };
