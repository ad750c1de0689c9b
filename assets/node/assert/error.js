// AssertionError, and the messages that it makes up when the program gives none.

const { inspect } = require('common/inspect');

const LONGEST_INLINE_PAIR = 12;

function show(value) {
  return inspect(value, { compact: false, depth: 1000, sorted: true, customInspect: false });
}

// lengths[i][j] is how many lines the two lists share, from i and from j onward.
function sharedLengths(ours, theirs) {
  const lengths = Array.from({ length: ours.length + 1 }, () => Array(theirs.length + 1).fill(0));
  for (let i = ours.length - 1; i >= 0; i--) {
    for (let j = theirs.length - 1; j >= 0; j--) {
      lengths[i][j] = sameLine(ours[i], theirs[j])
        ? lengths[i + 1][j + 1] + 1
        : Math.max(lengths[i + 1][j], lengths[i][j + 1]);
    }
  }
  return lengths;
}

// A comma only says that another line follows.
function sameLine(ours, theirs) {
  return ours?.replace(/,$/, '') === theirs?.replace(/,$/, '');
}

function lineDiff(ours, theirs) {
  const lengths = sharedLengths(ours, theirs);
  const lines = [];
  for (let i = 0, j = 0; i < ours.length || j < theirs.length;) {
    if (sameLine(ours[i], theirs[j])) {
      lines.push(`  ${ours[i].endsWith(',') ? ours[i] : theirs[j]}`);
      i++;
      j++;
    } else if (i < ours.length && lengths[i + 1][j] >= (lengths[i][j + 1] ?? 0)) {
      lines.push(`+ ${ours[i++]}`);
    } else {
      lines.push(`- ${theirs[j++]}`);
    }
  }
  return lines.join('\n');
}

function difference(heading, actual, expected) {
  const [ours, theirs] = [actual, expected].map(show);
  if (ours === theirs) {
    return `Values have same structure but are not reference-equal:\n\n${ours}\n`;
  }
  const quotes = 2 * [actual, expected].filter((value) => typeof value === 'string').length;
  if (ours.length + theirs.length - quotes <= LONGEST_INLINE_PAIR && !/\n/.test(ours + theirs)) {
    return `${heading}\n\n${ours} !== ${theirs}\n`;
  }
  return `${heading}\n+ actual - expected\n\n${lineDiff(ours.split('\n'), theirs.split('\n'))}\n`;
}

function sameness(heading, value) {
  const shown = show(value);
  return shown.includes('\n') ? `${heading}\n\n${shown}\n`
    : `${heading}${shown.length > 5 ? '\n\n' : ' '}${shown}`;
}

function defaultMessage(actual, expected, operator) {
  switch (operator) {
    case 'strictEqual':
      return difference('Expected values to be strictly equal:', actual, expected);
    case 'deepStrictEqual':
      return difference('Expected values to be strictly deep-equal:', actual, expected);
    case 'notStrictEqual':
      return sameness('Expected "actual" to be strictly unequal to:', actual);
    case 'notDeepStrictEqual':
      return sameness('Expected "actual" not to be strictly deep-equal to:', actual);
    case 'deepEqual':
      return `Expected values to be loosely deep-equal:\n\n${show(actual)}\n\n`
        + `should loosely deep-equal\n\n${show(expected)}`;
    case 'notDeepEqual':
      return `Expected "actual" not to be loosely deep-equal to:\n\n${show(actual)}`;
    default:
      return `${show(actual)} ${operator} ${show(expected)}`;
  }
}

class AssertionError extends Error {
  constructor({ message, actual, expected, operator }) {
    super(message ?? defaultMessage(actual, expected, operator));
    const hidden = { writable: true, configurable: true };
    Object.defineProperty(this, 'name', { value: 'AssertionError', ...hidden });
    this.stack = this.stack.replace(/^\w*Error/, 'AssertionError [ERR_ASSERTION]');
    const generatedMessage = !message;
    Object.assign(this, { generatedMessage, code: 'ERR_ASSERTION', actual, expected, operator });
  }

  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
}

// `message` is the program's, and may be an error to throw. `generated` stands in for it.
function raise({ message, generated, ...details }) {
  if (message instanceof Error) {
    throw message;
  }
  const error = new AssertionError({ ...details, message: message ?? generated });
  error.generatedMessage = !message;
  throw error;
}

module.exports = { AssertionError, raise };
