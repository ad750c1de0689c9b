// structuredClone: a deep copy that keeps cycles and built-in types, and drops prototypes.
//
// As in the standard, a value is first serialized into plain records, from which the copy is then
// made. The records can also travel to another thread; see common/ports.js.

const { defineMember } = require('common/members');

const MS_PER_OBJECT = 0.0008;
const MS_PER_MEMBER = 0.00002;
const MS_PER_BYTE = 0.0000004;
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

const tagOf = (value) => value?.[Symbol.toStringTag];

// Whose postMessage is at work, if anyone's.
let currentSender;

// Chromium names the call that has failed.
function inBrowsersWords(message) {
  const scope = host.threadId ? 'WorkerGlobalScope' : 'Window';
  const method = currentSender ? 'postMessage' : 'structuredClone';
  return `Failed to execute '${method}' on '${tagOf(currentSender) ?? scope}': ${message}`;
}

function cloneError(message, inBrowser = message) {
  const { DOMException } = require('common/dom-exception');
  const words = host.profile.inBrowser ? inBrowsersWords(inBrowser) : message;
  return new DOMException(words, 'DataCloneError');
}

const isWebStream = (value) => /^(Readable|Writable|Transform)Stream$/.test(tagOf(value));

function copyBuffer(buffer) {
  if (buffer.detached) {
    throw cloneError('An ArrayBuffer is detached and could not be cloned.');
  }
  host.compute(buffer.byteLength * MS_PER_BYTE);
  return buffer.slice(0);
}

// The record of a value that has no members to copy, or undefined.
function leafRecord(value, seen) {
  if (value instanceof Date) {
    return { copy: new Date(value.getTime()) };
  }
  if (value instanceof RegExp) {
    return { type: 'RegExp', source: value.source, flags: value.flags };
  }
  if (value instanceof ArrayBuffer || value instanceof SharedArrayBuffer) {
    return { copy: value instanceof ArrayBuffer ? copyBuffer(value) : value };
  }
  if (ArrayBuffer.isView(value)) {
    const buffer = serialize(value.buffer, seen);
    const length = value.length ?? value.byteLength;
    return { type: 'view', name: tagOf(value), buffer, offset: value.byteOffset, length };
  }
  if (tagOf(value) === 'Blob' || tagOf(value) === 'File') {
    const { type, name, lastModified } = value;
    const parts = require('common/blob').partsOf(value);
    return { type: tagOf(value), parts, name, options: { type, lastModified } };
  }
  if (isWebStream(value)) {
    throw cloneError(`A ${tagOf(value)} could not be cloned because it was not transferred.`);
  }
  return BOXES.some((Box) => value instanceof Box) ? { copy: Object(value.valueOf()) } : undefined;
}

function containerRecord(value, seen) {
  const each = (items) => items.map((item) => serialize(item, seen));
  const members = (keys) => ({ keys, values: keys.map((key) => serialize(value[key], seen)) });
  if (value instanceof Error) {
    const keys = ['stack', 'cause'].filter((key) => key in value);
    const [name, message] = [String(value.name), String(value.message ?? '')];
    return { type: 'Error', name, message, ...members(keys) };
  }
  if (value instanceof Map) {
    return { type: 'Map', keys: each([...value.keys()]), values: each([...value.values()]) };
  }
  if (value instanceof Set) {
    return { type: 'Set', values: each([...value]) };
  }
  if (Array.isArray(value)) {
    const { keys, values } = members(Object.keys(value));
    const isDense = keys.length === value.length && keys.at(-1) === String(value.length - 1);
    return { type: 'Array', length: value.length, keys: isDense ? undefined : keys, values };
  }
  if (host.profile.inBrowser && require('common/names').isOfHost(value)) {
    throw cloneError(`${value[Symbol.toStringTag]} object could not be cloned.`);
  }
  return { type: 'Object', ...members(Object.keys(value)) };
}

// A primitive stands for itself. `seen` has the record of each object so far.
function serialize(value, seen) {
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
        'A MessagePort could not be cloned because it was not transferred.',
      );
    }
    const record = {};
    seen.set(value, record);
    Object.assign(record, leafRecord(value, seen) ?? containerRecord(value, seen));
    host.compute(MS_PER_OBJECT + MS_PER_MEMBER * (record.values?.length ?? 0));
  }
  return seen.get(value);
}

// Each makes a copy that still lacks its members. `read` deserializes another record.
const MAKERS = {
  RegExp: ({ source, flags }) => new RegExp(source, flags),
  view: ({ name, buffer, offset, length }, read) => new VIEWS[name](read(buffer), offset, length),
  Blob: ({ parts, options }) => new (require('common/blob').Blob)(parts, options),
  File: ({ parts, name, options }) => new (require('common/blob').File)(parts, name, options),
  Error({ name, message }) {
    const Type = ERROR_TYPES.find((each) => each.name === name) ?? Error;
    return new Type(message || undefined);
  },
  Map: () => new Map(),
  Set: () => new Set(),
  Array: ({ length }) => new Array(length),
  Object: () => ({}),
};

function fill(copy, { type, keys, values = [] }, read) {
  values.forEach((value, i) => {
    if (type === 'Map') {
      copy.set(read(keys[i]), read(value));
    } else if (type === 'Set') {
      copy.add(read(value));
    } else if (keys) {
      defineMember(copy, keys[i], read(value), type !== 'Error');
    } else {
      copy[i] = read(value);
    }
  });
}

// Gives { data, ports }. The ports stand for those that were transferred, in their order.
function deserialize(root, ports) {
  const made = new Map();
  function read(record) {
    if (Object(record) !== record) {
      return record;
    }
    if (!record.type) {
      return record.copy ?? ports[record.port];
    }
    if (!made.has(record)) {
      made.set(record, MAKERS[record.type](record, read));
      fill(made.get(record), record, read);
    }
    return made.get(record);
  }
  return { data: read(root), ports };
}

function prepareTransfer(item, index, seen, ports) {
  if (isWebStream(item)) {
    host.notModelled(`transferring a ${tagOf(item)}`);
  }
  const isBuffer = item instanceof ArrayBuffer;
  if (host.profile.inBrowser && Object(item) !== item) {
    throw new TypeError(inBrowsersWords("Failed to convert value to 'object'."));
  }
  if (!isBuffer && !item?.[TRANSFER]) {
    throw cloneError('Found invalid object in transferList.',
      `Value at index ${index} does not have a transferable type.`);
  }
  if (seen.has(item)) {
    const kind = isBuffer ? 'ArrayBuffer' : 'MessagePort';
    throw cloneError(`Transfer list contains duplicate ${kind}`,
      `${isBuffer ? kind : 'Message port'} at index ${index} is a duplicate of an earlier `
      + `${isBuffer ? kind : 'port'}.`);
  }
  if (isBuffer && item.detached) {
    throw cloneError('An ArrayBuffer is detached and could not be cloned',
      `ArrayBuffer at index ${index} is already detached.`);
  }
  if (isBuffer) {
    seen.set(item, { copy: item.slice(0) });
    return () => item.transfer();
  }
  const transfer = item[TRANSFER]();
  if (!transfer) {
    throw cloneError('MessagePort in transfer list is already detached',
      `Port at index ${index} is already neutered.`);
  }
  seen.set(item, { port: ports.push(transfer.heir) - 1 });
  return transfer.move;
}

// Gives { record, ports }. Nothing is given away unless all of the value can be cloned. `given` is a
// list to transfer, or options with one. The port that sends cannot be among them.
function serializeMessage(sender, value, given) {
  const isList = Object(given) === given && given[Symbol.iterator];
  const list = isList ? [...given] : [...(given?.transfer ?? [])];
  currentSender = sender;
  if (sender && list.includes(sender)) {
    throw cloneError('Transfer list contains source port',
      `Port at index ${list.indexOf(sender)} contains the source port.`);
  }
  const seen = new Map();
  const ports = [];
  const moves = list.map((item, index) => prepareTransfer(item, index, seen, ports));
  const record = serialize(value, seen);
  moves.forEach((move) => move());
  return { record, ports };
}

// The same, for a message that stays in this thread. Gives { data, ports }.
function messageFrom(sender, value, given) {
  const { record, ports } = serializeMessage(sender, value, given);
  return deserialize(record, ports);
}

function structuredClone(value, options) {
  return messageFrom(undefined, value, options?.transfer ?? []).data;
}

module.exports = { structuredClone, messageFrom, serializeMessage, deserialize, TRANSFER };
