// structuredClone: a deep copy that keeps cycles and built-in types, and drops prototypes.

const { defineMember } = require('common/members');

const MS_PER_OBJECT = 0.0008;
const ERROR_TYPES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError];
const BOXES = [Number, String, Boolean, BigInt];
const REFUSED = [Promise, WeakMap, WeakSet, WeakRef, Symbol];
const VIEWS = {
  DataView, Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array,
  Uint32Array, Float16Array, Float32Array, Float64Array, BigInt64Array, BigUint64Array,
};

// A port has this method: (). It gives undefined if the port has gone, or else { heir, move }: the
// port that will take its place, and a function to call if the cloning succeeds.
const TRANSFER = Symbol('transfer');

function cloneError(message) {
  const { DOMException } = require('common/dom-exception');
  return new DOMException(message, 'DataCloneError');
}

const tagOf = (value) => value?.[Symbol.toStringTag];
const isWebStream = (value) => /^(Readable|Writable|Transform)Stream$/.test(tagOf(value));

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
    const View = VIEWS[value[Symbol.toStringTag]];
    return new View(clone(value.buffer, seen), value.byteOffset, value.length ?? value.byteLength);
  }
  if (tagOf(value) === 'Blob' || tagOf(value) === 'File') {
    return require('common/blob').copyOf(value);
  }
  if (isWebStream(value)) {
    throw cloneError(`A ${tagOf(value)} could not be cloned because it was not transferred.`);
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
  if (Array.isArray(value)) {
    return new Array(value.length);
  }
  if (host.profile.inBrowser && require('common/names').isOfHost(value)) {
    throw cloneError(`${value[Symbol.toStringTag]} object could not be cloned.`);
  }
  return {};
}

function fill(copy, value, seen) {
  if (value instanceof Map) {
    value.forEach((item, key) => copy.set(clone(key, seen), clone(item, seen)));
  } else if (value instanceof Set) {
    value.forEach((item) => copy.add(clone(item, seen)));
  } else if (value instanceof Error) {
    for (const key of ['stack', 'cause'].filter((each) => each in value)) {
      defineMember(copy, key, clone(value[key], seen), false);
    }
  } else {
    for (const key of Object.keys(value)) {
      defineMember(copy, key, clone(value[key], seen));
    }
  }
}

function clone(value, seen) {
  if (Object(value) !== value && typeof value !== 'symbol') {
    return value;
  }
  if (typeof value !== 'object' || REFUSED.some((Type) => value instanceof Type)) {
    const shown = typeof value === 'object' ? `#<${value.constructor.name}>` : String(value);
    throw cloneError(`${shown} could not be cloned.`);
  }
  if (!seen.has(value)) {
    if (TRANSFER in value) {
      throw cloneError(
        'Object that needs transfer was found in message but not listed in transferList',
      );
    }
    host.compute(MS_PER_OBJECT);
    const leaf = copyLeaf(value, seen);
    seen.set(value, leaf ?? emptyCopy(value));
    if (!leaf) {
      fill(seen.get(value), value, seen);
    }
  }
  return seen.get(value);
}

function prepareTransfer(item, seen) {
  if (isWebStream(item)) {
    host.notModelled(`transferring a ${tagOf(item)}`);
  }
  const isBuffer = item instanceof ArrayBuffer;
  if (!isBuffer && !item?.[TRANSFER]) {
    throw cloneError('Found invalid object in transferList.');
  }
  if (seen.has(item)) {
    const kind = isBuffer ? 'ArrayBuffer' : 'MessagePort';
    throw cloneError(`Transfer list contains duplicate ${kind}`);
  }
  if (isBuffer && item.detached) {
    throw cloneError('An ArrayBuffer is detached and could not be cloned');
  }
  const transfer = isBuffer
    ? { heir: item.slice(0), move: () => item.transfer() }
    : item[TRANSFER]();
  if (!transfer) {
    throw cloneError('MessagePort in transfer list is already detached');
  }
  seen.set(item, transfer.heir);
  return transfer;
}

// Gives { data, ports }. Nothing is given away unless all of the value can be cloned.
function cloneAndTransfer(value, list) {
  const seen = new Map();
  const transfers = list.map((item) => prepareTransfer(item, seen));
  const data = clone(value, seen);
  transfers.forEach(({ move }) => move());
  return { data, ports: transfers.map(({ heir }) => heir).filter((heir) => TRANSFER in heir) };
}

// What a port sends. It cannot send itself. `given` is a list to transfer, or options with one.
function messageFrom(port, value, given) {
  const isList = Object(given) === given && given[Symbol.iterator];
  const list = isList ? [...given] : [...(given?.transfer ?? [])];
  if (list.includes(port)) {
    throw cloneError('Transfer list contains source port');
  }
  return cloneAndTransfer(value, list);
}

function structuredClone(value, options) {
  return cloneAndTransfer(value, [...(options?.transfer ?? [])]).data;
}

module.exports = { structuredClone, messageFrom, TRANSFER };
