// The names that `import` finds in a CommonJS file. They must be known before it runs, so Node too
// reads them from the text, and sees only a few usual shapes.

const NAME = '[\\p{ID_Start}_$][\\p{ID_Continue}$]*';
const QUOTED = '[\'"]([^\'"]+)[\'"]';
const COMMENT = '//.*|/\\*[^]*?\\*/';
const REQUIRED = `require\\(\\s*${QUOTED}\\s*\\)`;

/** By the start of its line. @param {string} text @param {number} at */
function isInComment(text, at) {
  const before = text.slice(text.lastIndexOf('\n', at) + 1, at);
  return /^\s*(\/\/|\/?\*)/.test(before) && !before.includes('*/');
}

/** What a pattern captures wherever it follows a word. A search for the word is much quicker.
 * @param {string} text @param {string} word @param {string} pattern */
function captures(text, word, pattern) {
  const expression = new RegExp(pattern, 'uy');
  const found = [];
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    expression.lastIndex = at + word.length;
    const match = /[\w$]/.test(text.charAt(at - 1)) ? null : expression.exec(text);
    if (match && !isInComment(text, at)) {
      found.push(match[1]);
    }
  }
  return found;
}

/** The members in `module.exports = { … }`. @param {string} text */
function literalIn(text) {
  const members = captures(text, 'module.exports', `\\s*=\\s*\\{((?:${COMMENT}|[^}])*)`);
  return members.join(',').replace(new RegExp(COMMENT, 'g'), '');
}

/** Node stops at the first member whose value is more than a name. @param {string} text */
function namesInLiteral(text) {
  const names = [];
  for (const member of literalIn(text).split(',')) {
    const [, name, value = name, rest] = /^\s*['"]?([\w$]+)['"]?\s*(?::\s*([\w$]*))?\s*([^]*)/
      .exec(member) ?? [];
    if (name && /^[A-Za-z_$]/.test(value)) {
      names.push(name);
    }
    if (name && (rest || !/^[A-Za-z_$]/.test(value))) {
      break;
    }
  }
  return names;
}

/** The specifiers of the files whose names it passes on. @param {string} text */
function passedOn(text) {
  const copied = captures(text, 'Object.keys(', `(${NAME})\\)\\.forEach\\(function`).flatMap(
    (name) => captures(text, `${name} = `, `(?:\\w+\\()?${REQUIRED}`),
  );
  return [
    ...captures(text, 'module.exports', `\\s*=\\s*${REQUIRED}`).slice(-1),
    ...captures(text, '__export', `(?:Star)?\\(${REQUIRED}`),
    ...captures(literalIn(text), '...', REQUIRED),
    ...copied,
  ];
}

/** @param {string} specifier @param {string} referrer @returns {string | undefined} */
function fileFor(specifier, referrer) {
  const find = () => require('node/resolution').find(specifier, { referrer, condition: 'require' });
  const found = require('common/attempt').attempt(find);
  return /^\/.*\.c?[jt]s$/.test(found) ? found : undefined;
}

/** @param {string} file @param {Set<string>} seen @returns {string[]} */
function exportedNames(file, seen = new Set()) {
  seen.add(file);
  const text = host.sourceText(file) ?? '';
  const others = passedOn(text).map((specifier) => fileFor(specifier, file));
  return [
    ...captures(text, 'exports.', `(${NAME})\\s*=[^=]`),
    ...captures(text, 'exports[', `${QUOTED}\\]\\s*=[^=]`),
    ...captures(text, 'Object.defineProperty(', `(?:module\\.)?exports,\\s*${QUOTED}`),
    ...namesInLiteral(text),
    ...others.flatMap((other) => (other && !seen.has(other) ? exportedNames(other, seen) : [])),
  ];
}

module.exports = { exportedNames };
