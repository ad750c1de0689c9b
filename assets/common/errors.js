// The errors with a `code` that Node's own functions throw.

const { defineMember } = require('common/members');

function nameError(error, name) {
  return defineMember(error, 'name', name);
}

function toString() {
  return `${this.name} [${this.code}]: ${this.message}`;
}

function coded(Type, code, message) {
  const error = new Type(message);
  error.stack = error.stack.replace(Type.name, `${Type.name} [${code}]`);
  error.code = code;
  return defineMember(error, 'toString', toString, false);
}

function describe(value) {
  if (value === null || value === undefined) {
    return String(value);
  }
  if (typeof value === 'function') {
    return `function ${value.name}`;
  }
  if (typeof value === 'object') {
    return `an instance of ${value.constructor?.name ?? 'Object'}`;
  }
  return `type ${typeof value} (${require('common/inspect').inspect(value)})`;
}

// `expected` reads on from "must be", as in "of type string".
function invalidType(name, expected, value) {
  const role = name.includes('.') ? 'property' : 'argument';
  const message = `The "${name}" ${role} must be ${expected}. Received ${describe(value)}`;
  return coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

function requireFunction(value, name) {
  requireType(value, name, 'function');
}

function requireType(value, name, type) {
  if (typeof value !== type || value === null) {
    throw invalidType(name, `of type ${type}`, value);
  }
}

// It may be left out.
function requireSignal(signal, name = 'options.signal') {
  if (signal !== undefined && !(Object(signal) === signal && 'aborted' in signal)) {
    throw invalidType(name, 'an instance of AbortSignal', signal);
  }
}

function outOfRange(name, rule, value) {
  const message = `The value of "${name}" is out of range. It must be ${rule}. Received ${value}`;
  return coded(RangeError, 'ERR_OUT_OF_RANGE', message);
}

function invalidValue(name, value) {
  const role = name.includes('.') ? 'property' : 'argument';
  const shown = require('common/inspect').inspect(value);
  const message = `The ${role} '${name}' is invalid. Received ${shown}`;
  return coded(TypeError, 'ERR_INVALID_ARG_VALUE', message);
}

function invalidResult(name, expected, value) {
  const message = `Expected ${expected} to be returned from the "${name}" function but got`;
  return coded(TypeError, 'ERR_INVALID_RETURN_VALUE', `${message} ${describe(value)}.`);
}

function rejectCallback(value) {
  if (host.profile.inBrowser) {
    throw new TypeError('The callback provided as parameter 1 is not a function.');
  }
  requireFunction(value, 'callback');
}

// What an uncaughtException listener gets for an unhandled rejection.
function fromRejection(reason) {
  if (Object(reason) === reason && Object.hasOwn(reason, 'stack')) {
    return reason;
  }
  const isObject = typeof reason === 'object' && reason !== null;
  const shown = isObject ? `#<${reason.constructor?.name ?? 'Object'}>` : String(reason);
  const error = new Error('This error originated either by throwing inside of an async function '
    + 'without a catch block, or by rejecting a promise which was not handled with .catch(). '
    + `The promise rejected with the reason "${shown}".`);
  error.code = 'ERR_UNHANDLED_REJECTION';
  return nameError(error, 'UnhandledPromiseRejection');
}

function abortError(signal) {
  const error = new Error('The operation was aborted', signal && { cause: signal.reason });
  error.code = 'ABORT_ERR';
  return nameError(error, 'AbortError');
}

// It is loopscope that refuses, so the user is told even if the program catches this.
function refusedRead(path) {
  host.noteRefusal(path);
  const allowed = host.root ? `only files in ${host.root}` : 'no files without --root';
  return coded(Error, 'EACCES', `loopscope reads ${allowed}, so not '${path}'`);
}

module.exports = {
  coded, nameError, invalidType, invalidValue, invalidResult, outOfRange, requireFunction,
  requireType, requireSignal, rejectCallback, fromRejection, abortError, refusedRead,
};
