// The assertions about what a function throws, and about how a promise settles.

const { invalidType, requireFunction } = require('common/errors');
const { inspect } = require('common/inspect');
const { raise } = require('node/assert/error');
const { isDeepStrictEqual } = require('node/deep-equal');

const NOTHING = Symbol('nothing thrown');

function functionMismatch(actual, expected) {
  if (expected.prototype && actual instanceof expected) {
    return undefined;
  }
  if (expected === Error || expected.prototype instanceof Error) {
    const start = `The error is expected to be an instance of "${expected.name}". Received`;
    return actual instanceof Error
      ? `${start} "${actual.name}"\n\nError message:\n\n${actual.message}`
      : `${start} "${inspect(actual)}"`;
  }
  const verdict = expected.call({}, actual);
  return verdict === true ? undefined
    : `The validation function is expected to return "true". Received ${inspect(verdict)}`;
}

function propertyMismatch(actual, expected) {
  const hiddenKeys = expected instanceof Error ? ['name', 'message'] : [];
  const wrong = [...Object.keys(expected), ...hiddenKeys].find((key) => {
    const isPattern = expected[key] instanceof RegExp && typeof actual?.[key] === 'string';
    return isPattern ? !expected[key].test(actual[key])
      : !isDeepStrictEqual(actual?.[key], expected[key]);
  });
  return wrong && `Expected the error's "${wrong}" to be ${inspect(expected[wrong])}. `
    + `Received ${inspect(actual?.[wrong])}`;
}

// Says how an error differs from what was expected of it, if it does.
function mismatch(actual, expected) {
  if (expected instanceof RegExp) {
    const input = String(actual);
    return expected.test(input) ? undefined
      : `The input did not match the regular expression ${expected}. `
        + `Input:\n\n${inspect(input)}\n`;
  }
  if (typeof expected === 'function') {
    return functionMismatch(actual, expected);
  }
  return expected ? propertyMismatch(actual, expected) : undefined;
}

// The expectation may be left out, which moves the message up.
function expectationIn(args) {
  return typeof args[0] === 'string' ? [undefined, args[0]] : args;
}

function requireFailure(operator, noun, actual, args) {
  const [expected, message] = expectationIn(args);
  if (actual === NOTHING) {
    const name = expected?.name ? ` (${expected.name})` : '';
    const ending = message ? `: ${message}` : '.';
    raise({ expected, operator, message: `Missing expected ${noun}${name}${ending}` });
  }
  const generated = mismatch(actual, expected);
  if (generated) {
    raise({ actual, expected, operator, message, generated });
  }
}

function forbidFailure(operator, noun, actual, args) {
  const [expected, message] = expectationIn(args);
  if (actual === NOTHING) {
    return;
  }
  if (mismatch(actual, expected)) {
    throw actual;
  }
  const heading = `Got unwanted ${noun}${message ? `: ${message}` : '.'}`;
  const detail = `Actual message: "${actual?.message}"`;
  raise({ actual, expected, operator, message: `${heading}\n${detail}` });
}

function thrownBy(fn) {
  requireFunction(fn, 'fn');
  try {
    fn();
  } catch (error) {
    return error;
  }
  return NOTHING;
}

// Its callers await it in turn, which gives the two ticks that Node takes.
async function reasonOf(source) {
  const promise = typeof source === 'function' ? source() : source;
  if (typeof promise?.then !== 'function') {
    throw invalidType('promiseFn', 'of type function or an instance of Promise', promise);
  }
  try {
    await promise;
  } catch (error) {
    return error;
  }
  return NOTHING;
}

module.exports = {
  throws(fn, ...args) {
    requireFailure('throws', 'exception', thrownBy(fn), args);
  },
  doesNotThrow(fn, ...args) {
    forbidFailure('doesNotThrow', 'exception', thrownBy(fn), args);
  },
  async rejects(source, ...args) {
    requireFailure('rejects', 'rejection', await reasonOf(source), args);
  },
  async doesNotReject(source, ...args) {
    forbidFailure('doesNotReject', 'rejection', await reasonOf(source), args);
  },
};
