// DOMException: the error of the web's APIs, told apart by its name.

const { addClassMembers } = require('common/members');
const { completeGlobals } = require('common/names');

const LEGACY_CODES = new Map(Object.entries({
  IndexSizeError: 1, HierarchyRequestError: 3, InvalidCharacterError: 5, NotFoundError: 8,
  NotSupportedError: 9, InvalidStateError: 11, SyntaxError: 12, InvalidAccessError: 15,
  SecurityError: 18, NetworkError: 19, AbortError: 20, QuotaExceededError: 22, TimeoutError: 23,
  DataCloneError: 25,
}));

class DOMException extends Error {
  #message;
  #name;

  constructor(message = '', options = 'Error') {
    super(undefined, options);
    this.#message = String(message);
    this.#name = String(Object(options) === options ? options.name ?? 'Error' : options);
    // The stack was taken before there was a name or a message to head it.
    const frames = String(this.stack).split('\n').filter((line) => line.startsWith('    at'));
    this.stack = [this.toString(), ...frames].join('\n');
  }

  static {
    addClassMembers(this.prototype, {
      name: { get: (error) => (#name in error ? error.#name : 'Error') },
      message: { get: (error) => (#message in error ? error.#message : '') },
      code: { get: (error) => LEGACY_CODES.get(error.name) ?? 0 },
      [Symbol.toStringTag]: { get: () => 'DOMException' },
    });
  }
}

module.exports = completeGlobals({ DOMException });
