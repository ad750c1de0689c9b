// Gives the library's objects every name that the real host's have. What is not modelled becomes a
// stand-in: a program may look at it, but using it ends the run, so that no order is ever made up.
//
// The names are on record in assets/names/, by owner. The kind of each is a letter:
//
//   f  a function         s, n, b  a string, a number, a boolean      c  a constant
//   o  an object          x        null, or an object to be compared  h  an event handler
//   ?  not known          u, t     a URL, or a boolean written as text
//   e  one of the words that are listed as its usual value, or else the first of them
//
// After it may come `@` and the attribute that it reflects, `=` and its usual value, and `>` and
// the owner of its own names. The name `^` is the owner's prototype.
//
// What cannot bear on order is recorded with its usual value, and its stand-in simply gives that.
// It is percent-encoded: text for a string, and otherwise JSON. A function with a usual value
// returns it, and does nothing else.

const PROTOTYPE = '.prototype';
const KIND = /^(.)(?:@([^=>]+))?(?:=([^>]*))?(?:>(.*))?$/;
const USES = [Symbol.iterator, Symbol.asyncIterator, Symbol.toPrimitive];
/** @type {Record<string, unknown>} What a program that only looks at a value is shown. */
const LOOKALIKES = { s: '', u: '', n: 0, b: false, t: false, x: {} };

/** @type {Map<string, any>} What stands for each owner so far. */
const known = new Map([['Error.prototype', Error.prototype]]);
const completed = new WeakSet();
/** @type {WeakMap<Function, string>} Of the getters that stop a run. */
const titles = new WeakMap();
/** @type {Supplier[]} */
const suppliers = [(owner, name) => (owner === 'console' && name === 'createTask'
  ? { value: require('common/console').createTask, writable: true }
  : undefined)];

/** @param {string} text @returns {NameKind} */
function parseKind(text) {
  if (text.length === 1) {
    return { letter: text, attribute: undefined, usual: undefined, owner: undefined };
  }
  const [, letter, attribute, usual, owner] = KIND.exec(text) ?? [];
  return { letter, attribute, usual: usual && decodeURIComponent(usual), owner };
}

/** @param {string | undefined} owner @param {string} name @returns {NameKind | undefined} */
function kindOf(owner, name) {
  const text = owner && host.recorded(owner, name);
  return text ? parseKind(text) : undefined;
}

const parentOf = (owner = '') => host.recorded(owner, '^');
/** @param {string} owner of a prototype */
const classOf = (owner) => owner.slice(0, -PROTOTYPE.length);

/** Its own, or one that it inherits. @param {string | undefined} owner
 * @param {string | symbol} name @returns {NameKind | undefined} */
function kindIn(owner, name) {
  const mayHave = owner && typeof name === 'string';
  return mayHave ? kindOf(owner, name) ?? kindIn(parentOf(owner), name) : undefined;
}

/** As manuals write it: `fs.watch`, `readable.map`, `input.files`, `Element.animate`.
 * @param {string} owner @param {string} name */
function titleOf(owner, name) {
  if (owner === 'global') {
    return name;
  }
  if (!owner.endsWith(PROTOTYPE)) {
    return `${owner.replace(/^node:/, '')}.${name}`;
  }
  const className = classOf(owner).replace(/^.*[:.]/, '');
  const holder = className.replace(/^HTML(.+)Element$/, '$1').replace(/^events$/, 'emitter');
  const keepsCase = host.profile.inBrowser && holder === className && holder !== 'Document';
  return `${keepsCase ? holder : holder[0].toLowerCase() + holder.slice(1)}.${name}`;
}

/** @param {string} title @param {string | undefined} owner @returns {Function} */
function standInFunction(title, owner) {
  function standIn() {
    host.notModelled(title);
  }
  Object.defineProperty(standIn, 'name', { value: title.replace(/^.*\./, '') });
  if (owner) {
    const parent = parentOf(owner + PROTOTYPE);
    Object.setPrototypeOf(standIn.prototype, parent ? prototypeNamed(parent) : Object.prototype);
    complete(standIn, owner);
  }
  return standIn;
}

/** @param {string} title @param {string | undefined} owner @returns {object} */
function standInObject(title, owner) {
  // A collection has whatever names its contents give it.
  const hasKnownNames = owner && !/(Collection|List|Map|Array)\.prototype$/.test(owner);
  /** @param {object} members @param {string | symbol} name */
  function get(members, name) {
    const kind = name in members ? undefined : kindIn(owner, name);
    if (kind) {
      Object.defineProperty(members, name, standInFor(`${title}.${String(name)}`, kind));
    }
    const isUse = typeof name === 'symbol'
      ? USES.some((symbol) => symbol === name)
      : !hasKnownNames && name !== 'then' && !(name in members);
    return isUse ? host.notModelled(title) : Reflect.get(members, name);
  }
  /** Inside another object, it can be shown as too deep to show.
   * @param {number} depth @param {{ depth: number }} options */
  const show = (depth, options) => (depth < options.depth ? '[Object]' : host.notModelled(title));
  const className = owner?.endsWith(PROTOTYPE) ? owner : parentOf(owner);
  const shown = {
    [Symbol.for('nodejs.util.inspect.custom')]: show,
    [Symbol.toStringTag]: className?.slice(0, -PROTOTYPE.length).replace(/^.*[:.]/, ''),
  };
  return new Proxy(shown, {
    get,
    has: (members, name) => name in members || kindIn(owner, name) !== undefined,
    set: (members, name) => host.notModelled(`${title}.${String(name)}`),
    ownKeys: () => host.notModelled(title),
  });
}

/** @param {string} letter @param {string} usual @returns {unknown} */
function usualValue(letter, usual) {
  if (letter === 's') {
    return usual;
  }
  if (usual === 'undefined') {
    return undefined;
  }
  return /^(-?Infinity|NaN)$/.test(usual) ? Number(usual) : JSON.parse(usual);
}

/** @param {string} title @param {NameKind} kind @returns {PropertyDescriptor} */
function standInFor(title, { letter, attribute, usual, owner }) {
  const plain = { writable: !kindOf('read-only', title), configurable: true };
  const name = title.slice(title.lastIndexOf('.') + 1);
  if (usual !== undefined && !attribute) {
    const { [name]: inert } = { [name]: () => usualValue(letter, usual) };
    return { ...plain, value: letter === 'f' ? inert : inert() };
  }
  if (letter === 'f' || letter === 'o') {
    const isInstance = letter === 'o' && owner?.endsWith(PROTOTYPE);
    const make = letter === 'f' ? standInFunction : standInObject;
    const value = (!isInstance && known.get(owner ?? '')) || make(title, owner);
    if (owner && !isInstance) {
      known.set(owner, value);
    }
    return { ...plain, value };
  }
  function get() {
    const isLook = letter in LOOKALIKES && host.isOnlyLooking(name);
    return isLook ? LOOKALIKES[letter] : host.notModelled(title);
  }
  titles.set(get, title);
  return {
    configurable: true,
    get,
    // Setting a member of a node does something to the page. Elsewhere it is a plain field.
    set(value) {
      if (this !== host.global && 'nodeType' in this && host.profile.inBrowser) {
        host.notModelled(title);
      }
      const enumerable = this !== host.global;
      Reflect.defineProperty(this, name, { value, enumerable, writable: true, configurable: true });
    },
  };
}

/** Gives an object one name, unless it has it. Returns whether it did.
 * @param {object} object @param {string} owner @param {string} name */
function supply(object, owner, name) {
  const kind = kindOf(owner, name);
  if (!kind || name === '^' || Object.hasOwn(object, name)) {
    return false;
  }
  const modelled = suppliers.map((supplier) => supplier(owner, name, kind)).find(Boolean);
  if (!modelled && name in object) {
    return false;
  }
  const member = modelled ?? (kind.letter === 'h'
    ? require('common/event-target').handlerFor(name.slice('on'.length))
    : standInFor(titleOf(owner, name), kind));
  const enumerable = 'value' in member && owner !== 'global' && !owner.endsWith(PROTOTYPE);
  return Reflect.defineProperty(object, name, { configurable: true, enumerable, ...member });
}

/** A page's classes have dozens of these, which need none of the work of `supply`.
 * @param {object} object @param {string} name @param {string} entry */
function supplyConstant(object, name, entry) {
  const value = host.profile.inBrowser ? Number(entry.split(':c=')[1]) : NaN;
  return !Number.isNaN(value) && Reflect.defineProperty(object, name, { value, enumerable: true });
}

/** @param {any} object @param {string} owner */
function completeMembers(object, owner) {
  for (const entry of host.recorded(owner)?.split(' ') ?? []) {
    const name = entry.slice(0, entry.indexOf(':'));
    const inner = entry.includes('>') && Object.getOwnPropertyDescriptor(object, name)?.value;
    if (inner) {
      complete(inner, entry.slice(entry.indexOf('>') + 1));
    } else if (!(name in object) && !supplyConstant(object, name, entry)) {
      supply(object, owner, name);
    }
  }
}

/** An object has the names of its classes, whether or not it is made of the same ones here.
 * @param {object} object @param {string} owner */
function completeInherited(object, owner) {
  let parent = parentOf(owner);
  if (parent && Object.getPrototypeOf(object) === Object.prototype) {
    Object.setPrototypeOf(object, prototypeNamed(parent));
  }
  while (parent && !Object.prototype.isPrototypeOf.call(known.get(parent) ?? {}, object)) {
    completeMembers(object, parent);
    parent = parentOf(parent);
  }
}

/** Completes an object, and those of its members that have names of their own. The members of one
 * that is slow to complete are left to the caller.
 * @template {object} T @param {T} object @param {string} owner @returns {T} */
function complete(object, owner, isSlowToComplete = false) {
  if (Object(object) !== object || completed.has(object)) {
    return object;
  }
  completed.add(object);
  known.set(owner, object);
  if (typeof object === 'function') {
    complete(Reflect.get(object, 'prototype'), owner + PROTOTYPE);
  } else {
    completeInherited(object, owner);
  }
  if (owner.endsWith(PROTOTYPE) || isSlowToComplete) {
    // A class can have hundreds of names, and few programs ask for any.
    host.deferNames(object, owner);
  } else {
    completeMembers(object, owner);
  }
  if (owner.endsWith(PROTOTYPE) && host.profile.inBrowser) {
    const tag = { value: classOf(owner), configurable: true };
    Object.defineProperty(object, Symbol.toStringTag, tag);
  }
  return object;
}

/** Completes those of a module's exports that are globals.
 * @template {object} T @param {T} exports @returns {T} */
function completeGlobals(exports) {
  for (const name of Object.keys(exports)) {
    const owner = host.recorded('global', name)?.split('>')[1];
    if (owner) {
      complete(Object(exports)[name], owner);
    }
  }
  return exports;
}

/** @template {object} T @param {T} exports @param {string} name of a built-in module of Node */
function completeModule(exports, name) {
  return complete(exports, kindOf('modules', name)?.owner ?? `node:${name}`);
}

/** @param {string} owner @returns {object} */
function prototypeNamed(owner) {
  const className = classOf(owner);
  return known.get(owner) ?? standInFunction(className.replace(/^node:/, ''), className).prototype;
}

/** The prototype of a class that programs cannot construct. @param {string} className */
function prototypeOf(className) {
  return prototypeNamed(className + PROTOTYPE);
}

/** Makes an object an instance of such a class. @param {string} className @param {object} object */
function instanceOf(className, object = {}) {
  return Object.setPrototypeOf(object, prototypeOf(className));
}

/** Whether a value is of one of the host's classes, or of a subclass.
 * @param {object} value @returns {boolean} */
function isOfHost(value) {
  const above = Object.getPrototypeOf(value);
  return above !== null && above !== Object.prototype && (completed.has(above) || isOfHost(above));
}

/** An ES module has all its names read as it is imported, which is no use of them yet.
 * @param {any} exports @param {string} name */
function exportOf(exports, name) {
  const getter = name in Object(exports) && Object(exports).__lookupGetter__?.(name);
  const title = getter && titles.get(getter);
  return title ? standInObject(title, undefined) : exports[name];
}

module.exports = {
  complete, completeGlobals, completeModule, prototypeOf, instanceOf, supply, suppliers, kindOf,
  completeMembers, exportOf, isOfHost,
};
