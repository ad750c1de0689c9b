// structuredClone: a deep copy that keeps cycles and built-in types, and drops prototypes.

const ERROR_TYPES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const BOXES = [Number, String, Boolean, BigInt];
const REFUSED = [Promise, WeakMap, WeakSet, host.global.WeakRef, Symbol].filter(Boolean);

function cloneError(message) {
  const { DOMException } = require('common/dom-exception');
  return new DOMException(message, 'DataCloneError');
}

function refuse(value) {
  const shown = typeof value === 'object' ? `#<${value.constructor.name}>` : String(value);
  throw cloneError(`${shown} could not be cloned.`);
}

function define(object, key, value, enumerable) {
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

// The copy of a value that holds no others, or undefined.
function copyLeaf(value, seen) {
  if (value instanceof Date) {
    return new Date(value.getTime());
  }
  if (value instanceof RegExp) {
    return new RegExp(value.source, value.flags);
  }
  if (value instanceof ArrayBuffer) {
    return value.slice(0);
  }
  if (value instanceof SharedArrayBuffer) {
    return value;
  }
  if (ArrayBuffer.isView(value)) {
    const View = host.global[value[Symbol.toStringTag]];
    return new View(clone(value.buffer, seen), value.byteOffset, value.length ?? value.byteLength);
  }
  return BOXES.some((Box) => value instanceof Box) ? Object(value.valueOf()) : undefined;
}

function emptyCopy(value) {
  if (value instanceof Error) {
    const Type = ERROR_TYPES.find((each) => each.name === value.name) ?? Error;
    return new Type(value.message || undefined);
  }
  if (value instanceof Map || value instanceof Set) {
    return value instanceof Map ? new Map() : new Set();
  }
  return Array.isArray(value) ? new Array(value.length) : {};
}

function fill(copy, value, seen) {
  if (value instanceof Map) {
    value.forEach((item, key) => copy.set(clone(key, seen), clone(item, seen)));
  } else if (value instanceof Set) {
    value.forEach((item) => copy.add(clone(item, seen)));
  } else if (value instanceof Error) {
    for (const key of ['stack', 'cause'].filter((each) => each in value)) {
      define(copy, key, clone(value[key], seen), false);
    }
  } else {
    for (const key of Object.keys(value)) {
      define(copy, key, clone(value[key], seen), true);
    }
  }
}

function clone(value, seen) {
  if (typeof value === 'function' || typeof value === 'symbol') {
    refuse(value);
  }
  if (Object(value) !== value) {
    return value;
  }
  if (REFUSED.some((Type) => value instanceof Type)) {
    refuse(value);
  }
  if (!seen.has(value)) {
    const leaf = copyLeaf(value, seen);
    seen.set(value, leaf ?? emptyCopy(value));
    if (!leaf) {
      fill(seen.get(value), value, seen);
    }
  }
  return seen.get(value);
}

function structuredClone(value, options) {
  const copy = clone(value, new Map());
  for (const item of options?.transfer ?? []) {
    if (!(item instanceof ArrayBuffer && item.transfer)) {
      host.notModelled('structuredClone with this transfer list');
    }
    item.transfer();
  }
  return copy;
}

module.exports = { structuredClone };
