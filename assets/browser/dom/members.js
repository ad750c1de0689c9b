// The members of nodes. The record says which class has which, and common/names asks for each when
// a program first does. So a page pays only for those that it uses.

const { suppliers } = require('common/names');
const { NODE, attributeOf } = require('browser/dom/tree');

/** A function takes the node first. It is a method, or a member that cannot be set, as the record
 * has it. A string names the module that exports the member.
 * @typedef {Function | NodeAccessor | string} Member */

/** @type {Map<string, Record<string, Member>[]>} By owner. */
const tables = new Map();

// Programs keep a count or a list in these, so an update of one can be lost.
const HOLDS_STATE = ['textContent', 'innerText', 'innerHTML', 'value'];

/** How each kind of member reads the attribute that it mirrors. See common/names for the letters.
 * @type {Record<string, (written: string | null, usual?: string) => unknown>} */
const READERS = {
  s: (written, usual = '') => written ?? (usual === 'null' ? null : usual),
  u: (written) => (written === null ? '' : require('browser/navigation').absolute(written)),
  n: (written, usual = '') => Number.parseFloat(written ?? usual),
  b: (written) => written !== null,
  t: (written, usual) => (written ?? usual) === 'true',
  e: (written, words = '') =>
    words.split(',').find((word) => word === written?.toLowerCase()) ?? words.split(',')[0],
};

/** Each class takes those that are on record for it.
 * @param {string[]} classNames @param {Record<string, Member>} members */
function defineMembers(classNames, members) {
  for (const className of classNames) {
    const owner = `${className}.prototype`;
    tables.set(owner, [...tables.get(owner) ?? [], members]);
  }
}

/** @param {string} file @param {string[]} names */
const from = (file, ...names) => Object.fromEntries(names.map((name) => [name, file]));

/** @param {NameKind} kind @returns {NodeAccessor} */
function mirror({ letter, attribute, usual }) {
  return {
    get: (element) => READERS[letter](attributeOf(element, attribute), usual),
    set: (element, value) => (letter === 'b'
      ? element.toggleAttribute(attribute, Boolean(value))
      : element.setAttribute(attribute, value)),
  };
}

/** @param {Member} member @param {string} name */
const loaded = (member, name) => (typeof member === 'string' ? require(member)[name] : member);

/** Its module is loaded by a call, and not by a look at it.
 * @param {Member} member @param {string} name */
function methodFor(member, name) {
  const { [name]: value } = {
    /** @this {PageNode} @param {unknown[]} args */
    [name](...args) {
      // As after `const $ = document.querySelector`.
      if (!this?.[NODE]) {
        throw new TypeError('Illegal invocation');
      }
      return loaded(member, name)(this, ...args);
    },
  };
  return { value, writable: true };
}

/** As in `#count.textContent`.
 * @param {PageNode} node @param {string} name */
function pathOf(node, name) {
  const id = node[NODE].attributes?.get('id');
  return id ? `#${id}.${name}` : name;
}

/** @param {Member} member @param {string} name */
function accessorFor(member, name) {
  const found = loaded(member, name);
  /** @param {PageNode} node */
  const refuse = (node) => host.notModelled(`setting ${node.localName}.${name}`);
  const { get, set = refuse } = typeof found === 'function' ? { get: found, set: null } : found;
  const accessor = {
    /** @this {PageNode} */
    get() {
      const value = get(this);
      if (HOLDS_STATE.includes(name)) {
        host.readMember(this, pathOf(this, name), value);
      }
      return value;
    },
    /** @this {PageNode} @param {unknown} value */
    set(value) {
      set(this, value);
      if (HOLDS_STATE.includes(name)) {
        host.wroteMember(this, pathOf(this, name), value);
      }
    },
  };
  return set ? accessor : { get: accessor.get };
}

/** @type {Supplier} */
function supply(owner, name, kind) {
  if (owner.startsWith('HTML') && owner !== 'HTMLElement.prototype' && kind.letter !== 'h') {
    require('browser/dom/tag-members');
  }
  const table = tables.get(owner)?.find((members) => Object.hasOwn(members, name));
  const member = table?.[name] ?? (kind.attribute ? mirror(kind) : undefined);
  return member ? (kind.letter === 'f' ? methodFor : accessorFor)(member, name) : undefined;
}

suppliers.push(supply);

module.exports = { defineMembers, from };
