// The `assert` module. Its `strict` member is `assert/strict`.

const { invalidType } = require('common/errors');
const { inspect } = require('common/inspect');
const { completeModule } = require('common/names');
const { AssertionError, raise } = require('node/assert/error');
const { looselyEqual, isDeepEqual, isDeepStrictEqual } = require('node/deep-equal');

function ok(actual, message) {
  if (!actual) {
    const generated = 'The expression evaluated to a falsy value';
    raise({ actual, expected: true, operator: '==', message, generated });
  }
}

function fail(message) {
  raise({ operator: 'fail', message, generated: 'Failed' });
}

function ifError(actual) {
  if (actual !== null && actual !== undefined) {
    const shown = typeof actual.message === 'string' ? actual.message : inspect(actual);
    const message = `ifError got unwanted exception: ${shown}`;
    raise({ actual, expected: null, operator: 'ifError', message });
  }
}

function comparing(operator, test, wanted) {
  return function compare(actual, expected, message) {
    if (test(actual, expected) !== wanted) {
      raise({ actual, expected, operator, message });
    }
  };
}

function matching(operator, complaint, wanted) {
  return function match(actual, expected, message) {
    if (!(expected instanceof RegExp)) {
      throw invalidType('regexp', 'an instance of RegExp', expected);
    }
    if (typeof actual !== 'string' || expected.test(actual) !== wanted) {
      const input = `Input:\n\n${inspect(actual)}\n`;
      const generated = `The input ${complaint} the regular expression ${expected}. ${input}`;
      raise({ actual, expected, operator, message, generated });
    }
  };
}

function assert(value, message) {
  ok(value, message);
}

function strict(value, message) {
  ok(value, message);
}

Object.assign(assert, require('node/assert/throwing'), {
  AssertionError,
  ok,
  fail,
  ifError,
  equal: comparing('==', looselyEqual, true),
  notEqual: comparing('!=', looselyEqual, false),
  strictEqual: comparing('strictEqual', Object.is, true),
  notStrictEqual: comparing('notStrictEqual', Object.is, false),
  deepEqual: comparing('deepEqual', isDeepEqual, true),
  notDeepEqual: comparing('notDeepEqual', isDeepEqual, false),
  deepStrictEqual: comparing('deepStrictEqual', isDeepStrictEqual, true),
  notDeepStrictEqual: comparing('notDeepStrictEqual', isDeepStrictEqual, false),
  match: matching('match', 'did not match', true),
  doesNotMatch: matching('doesNotMatch', 'was expected to not match', false),
  strict,
});

Object.assign(strict, assert, {
  equal: assert.strictEqual,
  notEqual: assert.notStrictEqual,
  deepEqual: assert.deepStrictEqual,
  notDeepEqual: assert.notDeepStrictEqual,
});

module.exports = completeModule(assert, 'assert');
