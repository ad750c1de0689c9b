// V8's words for text that is not JSON. Lessons on error handling print them, and the parser's own
// error does not say enough to be translated, so the text is read again here.

const SPACE = /[ \t\r\n]*/y;
const PLAIN_CHARACTERS = /(?:[^"\\\0-\x1f]+|\\["\\/bfnrt]|\\u[\da-f]{4})*/iy;
const WORDS = { t: 'true', f: 'false', n: 'null' };
const WHOLE_MISTAKES = ['undefined', 'NaN', 'Infinity', '[object Object]'];
const CONTEXT = 10;

// Each method passes over what it names, or throws the message as a string.
class Reader {
  at = 0;

  constructor(text) {
    this.text = text;
  }

  take(pattern) {
    pattern.lastIndex = this.at;
    const found = pattern.test(this.text);
    this.at = found ? pattern.lastIndex : this.at;
    return found;
  }

  takeToken(character) {
    this.take(SPACE);
    const found = this.text[this.at] === character;
    this.at += found ? 1 : 0;
    return found;
  }

  expect(character, expected) {
    if (!this.takeToken(character)) {
      this.fail(`Expected ${expected} in`);
    }
  }

  fail(what) {
    if (host.profile.oldWording) {
      this.unexpected();
    }
    const lines = this.text.slice(0, this.at).split('\n');
    const column = lines.at(-1).length + 1;
    throw `${what} JSON at position ${this.at} (line ${lines.length} column ${column})`;
  }

  excerpt() {
    const { text, at } = this;
    if (text.length <= 2 * CONTEXT) {
      return `"${text}"`;
    }
    const before = at >= CONTEXT ? '...' : '';
    const after = at < text.length - CONTEXT ? '...' : '';
    return `${before}"${text.slice(Math.max(0, at - CONTEXT), at + CONTEXT)}"${after}`;
  }

  unexpected() {
    const character = this.text[this.at];
    if (character === undefined) {
      throw 'Unexpected end of JSON input';
    }
    const kind = (/[-\d]/.test(character) && 'number') || (character === '"' && 'string');
    if (host.profile.oldWording) {
      throw `Unexpected ${kind || `token ${character}`} in JSON at position ${this.at}`;
    }
    if (kind) {
      this.fail(`Unexpected ${kind} in`);
    }
    if (WHOLE_MISTAKES.includes(this.text)) {
      throw `"${this.text}" is not valid JSON`;
    }
    throw `Unexpected token '${character}', ${this.excerpt()} is not valid JSON`;
  }

  restOfString() {
    this.take(PLAIN_CHARACTERS);
    if (this.take(/\\u[\da-f]*/iy)) {
      this.fail('Bad Unicode escape in');
    } else if (this.take(/\\/y)) {
      this.fail('Bad escaped character in');
    } else if (this.at === this.text.length) {
      this.fail('Unterminated string in');
    } else if (!this.take(/"/y)) {
      this.fail('Bad control character in string literal in');
    }
  }

  number() {
    if (this.take(/-(?!\d)/y)) {
      this.fail('No number after minus sign in');
    } else if (this.take(/-?0(?=\d)/y)) {
      this.unexpected();
    }
    this.take(/-?\d+/y);
    if (this.take(/\./y) && !this.take(/\d+/y)) {
      this.fail('Unterminated fractional number in');
    } else if (this.take(/e[-+]?/iy) && !this.take(/\d+/y)) {
      this.fail('Exponent part is missing a number in');
    }
  }

  word() {
    for (const letter of WORDS[this.text[this.at]] ?? this.unexpected()) {
      if (this.text[this.at] !== letter) {
        this.unexpected();
      }
      this.at++;
    }
  }

  restOfObject() {
    let expected = "property name or '}'";
    do {
      this.expect('"', expected);
      this.restOfString();
      this.expect(':', "':' after property name");
      this.value();
      expected = 'double-quoted property name';
    } while (this.takeToken(','));
    this.expect('}', "',' or '}' after property value");
  }

  restOfArray() {
    do {
      this.value();
    } while (this.takeToken(','));
    this.expect(']', "',' or ']' after array element");
  }

  value() {
    if (this.take(/[ \t\r\n]*(\{[ \t\r\n]*\}|\[[ \t\r\n]*\])/y)) {
      return;
    }
    if (this.takeToken('{')) {
      this.restOfObject();
    } else if (this.takeToken('[')) {
      this.restOfArray();
    } else if (this.takeToken('"')) {
      this.restOfString();
    } else if (this.take(/(?=[-\d])/y)) {
      this.number();
    } else {
      this.word();
    }
  }

  all() {
    this.value();
    this.take(SPACE);
    if (this.at < this.text.length) {
      this.fail('Unexpected non-whitespace character after');
    }
  }
}

// Where the text is sound, the error is a reviver's, and stays as it is.
function reword(error, input) {
  // Turning any other object into text again would run the program's own code twice.
  const isPlain = Object(input) !== input || input.toString === Object.prototype.toString;
  if (!(error instanceof SyntaxError) || !(isPlain || ArrayBuffer.isView(input))) {
    return;
  }
  try {
    new Reader(String(input)).all();
  } catch (message) {
    error.message = typeof message === 'string' ? message : error.message;
  }
}

module.exports = { reword };
