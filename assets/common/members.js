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

/** @typedef {{ get: (self: any) => unknown, set?: (self: any, value: any) => void }} Accessor */

/** With the flags that a class gives it. @param {object} prototype @param {PropertyKey} key
 * @param {Accessor} accessor whose functions take the instance */
function addAccessor(prototype, key, { get, set }) {
  Object.defineProperty(prototype, key, {
    configurable: true,
    get() {
      return get(this);
    },
    set: set && /** @this {unknown} */ function (value) {
      set(this, value);
    },
  });
}

/** For a class that is mostly accessors. It is slower to set up than the class's own body.
 * @param {object} prototype @param {Record<PropertyKey, Function | Accessor>} members */
function addClassMembers(prototype, members) {
  for (const key of Reflect.ownKeys(members)) {
    const member = members[key];
    if (typeof member === 'function') {
      defineMember(prototype, key, member, false);
    } else {
      addAccessor(prototype, key, member);
    }
  }
}

module.exports = { defineMember, addMembers, addAccessor, addClassMembers };
