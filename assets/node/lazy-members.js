// Members of a module that are slow to load, and that most programs never ask for.

const { defineMember } = require('common/members');
const { complete, kindOf } = require('common/names');

/** Adds those that this version of Node has.
 * @template {object} T @param {T} exports @param {string} owner its name on record
 * @param {Record<string, () => object>} loaders */
function addLazyMembers(exports, owner, loaders) {
  for (const [name, load] of Object.entries(loaders)) {
    const kind = kindOf(owner, name);
    if (kind) {
      const get = () => (kind.owner ? complete(load(), kind.owner) : load());
      const set = (/** @type {unknown} */ value) => defineMember(exports, name, value);
      Object.defineProperty(exports, name, { get, set, enumerable: true, configurable: true });
    }
  }
  return exports;
}

module.exports = { addLazyMembers };
