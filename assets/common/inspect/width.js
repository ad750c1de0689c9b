// Counts the terminal cells that text beyond plain ASCII takes up, so that columns line up.

const COLOR_CODE = /\x1b\[[\d;]*m/g;
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Me}\p{Mn}]/u;
const EMOJI = /\p{Emoji_Presentation}/u;
const SOFT_HYPHEN = '\xad';

// Regular expressions cannot ask for East_Asian_Width, so its wide blocks are listed here.
const WIDE_BLOCKS = [
  [0x1100, 0x115f], // Hangul leading consonants
  [0x2e80, 0x303e], // Radicals and CJK punctuation
  [0x3041, 0xa4cf], // Kana, ideographs and Yi
  [0xa960, 0xa97f], // More Hangul leading consonants
  [0xac00, 0xd7a3], // Hangul syllables
  [0xf900, 0xfaff], // Compatibility ideographs
  [0xfe10, 0xfe19], // Vertical forms
  [0xfe30, 0xfe6f], // Compatibility and small forms
  [0xff01, 0xff60], // Fullwidth ASCII
  [0xffe0, 0xffe6], // Fullwidth signs
  [0x16fe0, 0x1b2ff], // Tangut and historic kana
  [0x1f200, 0x1f265], // Enclosed ideographs
  [0x20000, 0x3fffd], // Supplementary ideographs
];

function characterWidth(character) {
  const code = character.codePointAt(0);
  if (INVISIBLE.test(character) && character !== SOFT_HYPHEN) {
    return 0;
  }
  const inWideBlock = WIDE_BLOCKS.some(([first, last]) => code >= first && code <= last);
  return inWideBlock || EMOJI.test(character) ? 2 : 1;
}

function unicodeWidth(text) {
  const characters = [...text.replace(COLOR_CODE, '').normalize('NFC')];
  return characters.reduce((width, character) => width + characterWidth(character), 0);
}

module.exports = { unicodeWidth };
