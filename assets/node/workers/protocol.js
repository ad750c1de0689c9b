// What a worker and its parent tell each other on a channel of their own, apart from the program's
// messages. That channel closes as the worker ends.

const { attempt } = require('common/attempt');
const { defineMember } = require('common/members');
const { FIRST_OWN_KIND, pack, unpack } = require('common/ports');

const START = FIRST_OWN_KIND; // to the worker: its options
const WRITTEN = START + 1; // to the worker: the number of a stream, which may now write again
const ONLINE = WRITTEN + 1;
const PRINT = ONLINE + 1; // { fd, text }
const ERROR = PRINT + 1;

const ERROR_TYPES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError, Error];

/** An error keeps all its own members that can be cloned, and the built-in class that it extends.
 * @param {any} error */
function packError(error) {
  const type = ERROR_TYPES.findIndex((Type) => error instanceof Type);
  if (type < 0) {
    const shown = () => pack(undefined, require('node/util').inspect(error));
    return { value: attempt(() => pack(undefined, error)) ?? shown() };
  }
  const hasOwnName = error.name !== ERROR_TYPES[type].name;
  const keys = new Set([...Object.getOwnPropertyNames(error), ...(hasOwnName ? ['name'] : [])]);
  const members = [...keys].map((key) => ({
    key,
    value: attempt(() => pack(undefined, error[key])),
    isEnumerable: Object.prototype.propertyIsEnumerable.call(error, key),
  }));
  return { type, members: members.filter(({ value }) => value) };
}

/** @param {any} packed @returns {unknown} */
function unpackError({ value, type, members }) {
  if (value) {
    return unpack(value, Object).data;
  }
  const error = new ERROR_TYPES[type]();
  for (const member of members) {
    defineMember(error, member.key, unpack(member.value, Object).data, member.isEnumerable);
  }
  return error;
}

module.exports = { START, WRITTEN, ONLINE, PRINT, ERROR, packError, unpackError };
