// Buffer. It is a function, not a class, because older programs call it with and without `new`.

const { invalidType, requireType } = require('common/errors');
const { addMembers } = require('common/members');
const { completeModule } = require('common/names');
const { addLazyMembers } = require('node/lazy-members');
const { findEncoding, encodingNamed } = require('node/buffer/encodings');
const { addNumberMethods, requireRange } = require('node/buffer/numbers');
const { unfinishedLength } = require('common/utf8');

const MS_PER_DECODED_BYTE = 2e-6;
const INSPECT_MAX_BYTES = 50;
const kMaxLength = Number.MAX_SAFE_INTEGER;

// The engine also calls this, to make the results of map, filter and subarray.
function Buffer(value, ...rest) {
  return typeof value === 'number' ? alloc(value) : from(value, ...rest);
}
Object.setPrototypeOf(Buffer, Uint8Array);
Object.setPrototypeOf(Buffer.prototype, Uint8Array.prototype);

function create(...args) {
  return Reflect.construct(Uint8Array, args, Buffer);
}

function from(value, encodingOrOffset, length) {
  if (typeof value === 'string') {
    const name = typeof encodingOrOffset === 'string' ? encodingOrOffset : 'utf8';
    return create(encodingNamed(name).encode(value).buffer);
  }
  if (value instanceof ArrayBuffer || value instanceof SharedArrayBuffer) {
    return create(value, encodingOrOffset, length);
  }
  const items = value?.type === 'Buffer' ? value.data : value;
  if (typeof items === 'object' && items?.length !== undefined) {
    return create(items);
  }
  const expected = 'of type string or an instance of Buffer, ArrayBuffer, or Array or an '
    + 'Array-like Object';
  const error = invalidType('first', expected, value);
  error.message = error.message.replace('"first"', 'first');
  throw error;
}

function alloc(size, filler, encoding) {
  requireType(size, 'size', 'number');
  requireRange(size, 'size', 0, kMaxLength);
  return filler === undefined ? create(size) : create(size).fill(filler, encoding);
}

function requireBytes(value, name) {
  if (!(value instanceof Uint8Array)) {
    throw invalidType(name, 'an instance of Buffer or Uint8Array', value);
  }
}

// Copies as much as fits, and says how much that was.
function place(bytes, target, offset) {
  const count = Math.max(0, Math.min(bytes.length, target.length - offset));
  if (count > 0) {
    target.set(bytes.subarray(0, count), offset);
  }
  return count;
}

function concat(list, length) {
  if (!Array.isArray(list)) {
    throw invalidType('list', 'an instance of Array', list);
  }
  list.forEach((part, index) => requireBytes(part, `list[${index}]`));
  const whole = alloc(length ?? list.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of list) {
    offset += place(part, whole, offset);
  }
  return whole;
}

function byteLength(value, encoding) {
  if (typeof value === 'string') {
    return (findEncoding(encoding) ?? findEncoding('utf8')).encode(value).length;
  }
  if (value?.byteLength === undefined) {
    throw invalidType('string', 'of type string or an instance of Buffer or ArrayBuffer', value);
  }
  return value.byteLength;
}

function compare(left, right) {
  requireBytes(left, 'buf1');
  requireBytes(right, 'buf2');
  const index = left.findIndex((byte, at) => byte !== right[at]);
  return Math.sign(index < 0 ? left.length - right.length : left[index] - (right[index] ?? -1));
}

// Many methods take optional numbers and then an encoding, which may come early.
function splitArguments(args) {
  const encoding = args.find((argument) => typeof argument === 'string');
  return [encoding, ...args.filter((argument) => typeof argument !== 'string')];
}

function bytesOf(value, encoding) {
  const isSequence = typeof value === 'string' || value instanceof Uint8Array;
  return from(isSequence ? value : [value], encoding);
}

function search(buffer, value, args, step) {
  const [encoding, offset = step > 0 ? 0 : buffer.length] = splitArguments(args);
  const wanted = bytesOf(value, encoding);
  const last = buffer.length - wanted.length;
  const start = offset < 0 ? buffer.length + offset : offset;
  let at = step > 0 ? Math.max(start, 0) : Math.min(start, last);
  for (; at >= 0 && at <= last; at += step) {
    if (wanted.every((byte, index) => byte === buffer[at + index])) {
      return at;
    }
  }
  return -1;
}

addMembers(Buffer, {
  poolSize: 8192,
  from,
  of: (...bytes) => create(bytes),
  alloc,
  allocUnsafe: (size) => alloc(size),
  allocUnsafeSlow: (size) => alloc(size),
  concat,
  byteLength,
  compare,
  isBuffer: (value) => value instanceof Buffer,
  isEncoding: (name) => findEncoding(name) !== undefined,
});

addMembers(Buffer.prototype, {
  toString(encoding, start = 0, end = this.length) {
    const bytes = this.subarray(Math.max(start, 0), Math.max(end, 0));
    host.compute(bytes.length * MS_PER_DECODED_BYTE);
    return encodingNamed(encoding).decode(bytes);
  },
  toJSON() {
    return { type: 'Buffer', data: [...this] };
  },
  slice(start, end) {
    return this.subarray(start, end);
  },
  write(text, ...args) {
    const [encoding, offset = 0, length = this.length] = splitArguments(args);
    requireRange(offset, 'offset', 0, this.length);
    const { name, encode } = encodingNamed(encoding);
    const bytes = encode(text).subarray(0, Math.min(length, this.length - offset));
    const cut = name === 'utf8' ? unfinishedLength(bytes) : 0;
    return place(bytes.subarray(0, bytes.length - cut), this, offset);
  },
  fill(value, ...args) {
    const [encoding, start = 0, end = this.length] = splitArguments(args);
    const pattern = bytesOf(value, encoding);
    if (pattern.length <= 1) {
      return Uint8Array.prototype.fill.call(this, pattern[0], start, end);
    }
    for (let at = start; at < end; at++) {
      this[at] = pattern[(at - start) % pattern.length];
    }
    return this;
  },
  copy(target, offset = 0, start = 0, end = this.length) {
    requireBytes(target, 'target');
    return place(this.subarray(start, end), target, offset);
  },
  equals(other) {
    requireBytes(other, 'otherBuffer');
    return compare(this, other) === 0;
  },
  compare(target, targetStart, targetEnd, start, end) {
    requireBytes(target, 'target');
    return compare(this.subarray(start, end), target.subarray(targetStart, targetEnd));
  },
  indexOf(value, ...args) {
    return search(this, value, args, 1);
  },
  lastIndexOf(value, ...args) {
    return search(this, value, args, -1);
  },
  includes(value, ...args) {
    return search(this, value, args, 1) >= 0;
  },
  [Symbol.for('nodejs.util.inspect.custom')]() {
    const shown = this.toString('hex', 0, INSPECT_MAX_BYTES).replace(/..(?!$)/g, '$& ');
    const hidden = this.length - INSPECT_MAX_BYTES;
    const more = hidden > 0 ? ` ... ${hidden} more byte${hidden > 1 ? 's' : ''}` : '';
    return `<Buffer ${shown}${more}>`;
  },
});

addMembers(Buffer.prototype, { toLocaleString: Buffer.prototype.toString });
addNumberMethods(Buffer.prototype);

const buffer = addLazyMembers({ Buffer, INSPECT_MAX_BYTES, kMaxLength }, 'node:buffer', {
  atob: () => require('common/encoding').atob,
  btoa: () => require('common/encoding').btoa,
  Blob: () => require('common/blob').Blob,
  File: () => require('common/blob').File,
});

module.exports = completeModule(buffer, 'buffer');
