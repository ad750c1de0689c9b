// Works out what an object is: its built-in kind, its class and its Symbol.toStringTag.
//
// Properties are read through descriptors, so logging a Proxy does not fire its `get` trap.

const { attempt } = require('common/attempt');

const { getOwnPropertyDescriptor, getPrototypeOf, hasOwn } = Object;
const { isPrototypeOf, toString } = Object.prototype;

// A Proxy can report an endless prototype chain.
const LONGEST_CHAIN = 1000;

function chainOf(object) {
  const chain = [];
  for (let at = object; at !== null && chain.length < LONGEST_CHAIN; at = getPrototypeOf(at)) {
    chain.push(at);
  }
  return chain;
}

function ownerOf(object, key) {
  return chainOf(object).find((link) => hasOwn(link, key));
}

// Like object[key], but a getter that throws yields undefined: logging should not fail.
function lookUp(object, key, chain = chainOf(object)) {
  for (const link of chain) {
    const descriptor = getOwnPropertyDescriptor(link, key);
    if (descriptor) {
      return descriptor.get ? attempt(() => descriptor.get.call(object)) : descriptor.value;
    }
  }
  return undefined;
}

// Reads a built-in accessor even if a subclass hides it or the prototype is gone.
function builtInValue(prototype, key, object) {
  return getOwnPropertyDescriptor(prototype, key).get.call(object);
}

// Each probe is a harmless built-in that throws unless its receiver is the real thing.
const BRANDS = [
  [Map, 'has'],
  [Set, 'has'],
  [WeakMap, 'has'],
  [WeakSet, 'has'],
  [Date, 'getTime'],
  [RegExp, 'source'],
  [ArrayBuffer, 'byteLength'],
  [SharedArrayBuffer, 'byteLength'],
  [DataView, 'buffer'],
  [Number, 'valueOf'],
  [String, 'valueOf'],
  [Boolean, 'valueOf'],
  [Symbol, 'valueOf'],
  [BigInt, 'valueOf'],
].map(([{ name, prototype }, key]) => {
  const descriptor = getOwnPropertyDescriptor(prototype, key);
  return { name, prototype, probe: descriptor.get ?? descriptor.value };
});

const TYPED_ARRAY = getPrototypeOf(Uint8Array.prototype);
const ITERATOR_KINDS = new Map([
  [getPrototypeOf(new Map().keys()), 'Map Iterator'],
  [getPrototypeOf(new Set().keys()), 'Set Iterator'],
]);

// Exceptions are slow, so only the plausible brands are probed. An object may have the prototype,
// but not the internal slots.
function brandOf(object, prototype) {
  const isPlausible = (brand) => prototype === null || isPrototypeOf.call(brand.prototype, object);
  const hasSlots = (brand) => attempt(() => brand.probe.call(object)) !== undefined;
  return BRANDS.find((brand) => isPlausible(brand) && hasSlots(brand))?.name;
}

function isError(value) {
  return Error.isError(value) || isPrototypeOf.call(Error.prototype, value);
}

function kindOf(object) {
  if (typeof object === 'function') {
    return 'Function';
  }
  if (Array.isArray(object)) {
    return 'Array';
  }
  if (builtInValue(TYPED_ARRAY, Symbol.toStringTag, object)) {
    return 'TypedArray';
  }
  if (host.promiseState(object)) {
    return 'Promise';
  }
  if (isError(object)) {
    return 'Error';
  }
  const prototype = getPrototypeOf(object);
  if (prototype === Object.prototype) {
    const isArguments = hasOwn(object, 'callee') && toString.call(object) === '[object Arguments]';
    return isArguments ? 'Arguments' : 'Object';
  }
  return ITERATOR_KINDS.get(prototype) ?? brandOf(object, prototype) ?? 'Object';
}

function constructorNameOf(object, chain) {
  for (const link of chain) {
    const constructor = getOwnPropertyDescriptor(link, 'constructor')?.value;
    const isNamed = typeof constructor === 'function' && constructor.name;
    if (isNamed && attempt(() => object instanceof constructor)) {
      return String(constructor.name);
    }
  }
  return null;
}

// Null means that the object has no prototype at all.
function classNameOf(object, chain = chainOf(object)) {
  const name = constructorNameOf(object, chain);
  if (name !== null || chain.length === 1) {
    return name;
  }
  const parent = chain[1];
  const parentName = classNameOf(parent, chain.slice(1));
  const bareParent = `[Object: null prototype]${Object.keys(parent).length > 0 ? '' : ' {}'}`;
  return `Object <${parentName ?? bareParent}>`;
}

function tagOf(object, chain, showHidden) {
  const own = getOwnPropertyDescriptor(object, Symbol.toStringTag);
  const listedAsProperty = own && (own.enumerable || showHidden);
  const tag = listedAsProperty ? '' : lookUp(object, Symbol.toStringTag, chain);
  return typeof tag === 'string' ? tag : '';
}

function identify(object, chain, showHidden) {
  return {
    kind: kindOf(object),
    className: classNameOf(object, chain),
    tag: tagOf(object, chain, showHidden),
  };
}

// `class LruMap extends Map` needs no [Map] after it, but `class Mapper extends Map` does.
function nameMentions(name, tag) {
  const start = name.indexOf(tag);
  const following = name.charAt(start + tag.length);
  return start >= 0 && (following === '' || following !== following.toLowerCase());
}

// The words in front of the braces, such as `Map(2)` or `Point [Shape]`.
function titleOf({ kind, className, tag }, size) {
  const count = size === undefined || host.profile.oldWording ? '' : `(${size})`;
  if (className === null && tag === 'Module') {
    return '[Module: null prototype]';
  }
  if (className === null) {
    return `[${kind}${count}: null prototype]${tag && tag !== kind ? ` [${tag}]` : ''}`;
  }
  return `${className}${count}${!tag || nameMentions(className, tag) ? '' : ` [${tag}]`}`;
}

module.exports = {
  TYPED_ARRAY,
  builtInValue,
  chainOf,
  identify,
  isError,
  kindOf,
  lookUp,
  ownerOf,
  titleOf,
};
