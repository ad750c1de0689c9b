// The errors with a `code` that Node's own functions throw.

function coded(Type, code, message) {
  const error = new Type(message);
  error.stack = error.stack.replace(Type.name, `${Type.name} [${code}]`);
  error.code = code;
  return error;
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
  const message = `The "${name}" argument must be ${expected}. Received ${describe(value)}`;
  return coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

function requireFunction(value, name) {
  if (typeof value !== 'function') {
    throw invalidType(name, 'of type function', value);
  }
}

function rejectCallback(value) {
  if (host.profile.inBrowser) {
    throw new TypeError('The callback provided as parameter 1 is not a function.');
  }
  requireFunction(value, 'callback');
}

// What an uncaughtException listener gets for an unhandled rejection.
function fromRejection(reason) {
  if (reason instanceof Error) {
    return reason;
  }
  const shown = typeof reason === 'string' ? reason : require('common/inspect').inspect(reason);
  const message = `A promise was rejected with the reason "${shown}", and nothing handled it.`;
  const error = coded(Error, 'ERR_UNHANDLED_REJECTION', message);
  error.name = 'UnhandledPromiseRejection';
  return error;
}

function abortError(signal) {
  const error = new Error('The operation was aborted', { cause: signal?.reason });
  error.code = 'ABORT_ERR';
  error.name = 'AbortError';
  return error;
}

// It is loopscope that refuses, so the user is told even if the program catches this.
function refusedRead(path) {
  host.note('confined', path);
  const message = `loopscope reads only files in the program's own folder, so not '${path}'`;
  return coded(Error, 'EACCES', message);
}

module.exports = {
  coded, invalidType, requireFunction, rejectCallback, fromRejection, abortError, refusedRead,
};
