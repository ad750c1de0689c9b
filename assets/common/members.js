// Gives objects members without assigning them, which would run a setter, or fail where the program
// has frozen what is inherited.

/** @template {object} T
 * @param {T} object @param {PropertyKey} key @param {unknown} value @returns {T} */
function defineMember(object, key, value, enumerable = true) {
  const member = { value, enumerable, writable: true, configurable: true };
  return Object.defineProperty(object, key, member);
}

/** Getters and setters are copied as they are. @param {object} target @param {object} members */
function addMembers(target, members) {
  Object.defineProperties(target, Object.getOwnPropertyDescriptors(members));
}

module.exports = { defineMember, addMembers };
