// Spells primitives and property keys, and measures how wide text is in a terminal.

const SHORT_ESCAPES = {
  '\b': '\\b',
  '\t': '\\t',
  '\n': '\\n',
  '\f': '\\f',
  '\r': '\\r',
  '\\': '\\\\',
};

// With the u flag, the surrogate range matches only halves that have no partner.
const NEEDS_ESCAPE = /[\x00-\x1f\x7f-\x9f\\\ud800-\udfff]/gu;
const PRINTABLE_ASCII = /^[ -~]*$/;
const BARE_KEY = /^[A-Za-z_]\w*$/;

function escapeCharacter(character) {
  const code = character.charCodeAt(0);
  if (code > 0xff) {
    return `\\u${code.toString(16)}`;
  }
  return SHORT_ESCAPES[character] ?? `\\x${code.toString(16).toUpperCase().padStart(2, '0')}`;
}

function escapeControls(text) {
  return text.replace(NEEDS_ESCAPE, escapeCharacter);
}

function singleQuoted(text) {
  return `'${escapeControls(text).replaceAll('\'', '\\\'')}'`;
}

// Prefers whichever quotation mark needs no escaping.
function quote(text) {
  if (text.includes('\'')) {
    if (!text.includes('"')) {
      return `"${escapeControls(text)}"`;
    }
    if (!text.includes('`') && !text.includes('${')) {
      return `\`${escapeControls(text)}\``;
    }
  }
  return singleQuoted(text);
}

function primitiveText(value) {
  if (typeof value === 'string') {
    return quote(value);
  }
  if (typeof value === 'bigint') {
    return `${value}n`;
  }
  return Object.is(value, -0) ? '-0' : String(value);
}

function keyText(key, enumerable) {
  if (key === '__proto__') {
    return `[${quote(key)}]`;
  }
  if (enumerable && typeof key === 'string') {
    return BARE_KEY.test(key) ? key : quote(key);
  }
  const unquoted = singleQuoted(String(key)).slice(1, -1);
  return enumerable ? unquoted : `[${unquoted}]`;
}

function countOf(count, noun) {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function displayWidth(text) {
  if (PRINTABLE_ASCII.test(text)) {
    return text.length;
  }
  return require('common/inspect/width').unicodeWidth(text);
}

function paddingFor(text, width) {
  return ' '.repeat(Math.max(width - displayWidth(text), 0));
}

module.exports = { quote, primitiveText, keyText, countOf, displayWidth, paddingFor };
