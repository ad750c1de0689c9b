// Deep comparison, strict or loose, for `assert` and util.isDeepStrictEqual.

const { toString, propertyIsEnumerable } = Object.prototype;
const WRAPPERS = [Date, Number, String, Boolean, BigInt, Symbol];
const OPAQUE = [WeakMap, WeakSet, Promise];

function looselyEqual(left, right) {
  return left == right || Object.is(left, right);
}

function isObject(value) {
  return typeof value === 'object' && value !== null;
}

// What an object holds that its enumerable properties do not show.
function hiddenState(object) {
  if (WRAPPERS.some((Type) => object instanceof Type)) {
    return [object.valueOf()];
  }
  if (object instanceof RegExp) {
    return [object.source, object.flags, object.lastIndex];
  }
  if (object instanceof Error) {
    return [object.name, object.message, object.cause, object.errors];
  }
  if (object instanceof ArrayBuffer) {
    return [...new Uint8Array(object)];
  }
  if (object instanceof DataView) {
    return [...new Uint8Array(object.buffer, object.byteOffset, object.byteLength)];
  }
  if (object[Symbol.toStringTag] === 'URL') {
    return [object.href];
  }
  return Array.isArray(object) ? [object.length] : [];
}

class Comparison {
  #inProgress = [];

  constructor(strict) {
    this.strict = strict;
  }

  equal(left, right) {
    if (!isObject(left) || !isObject(right)) {
      const mayConvert = !this.strict && !isObject(left) && !isObject(right);
      return mayConvert ? looselyEqual(left, right) : Object.is(left, right);
    }
    // A pair met again inside itself is equal unless something else shows otherwise.
    if (left === right || this.#inProgress.some(([a, b]) => a === left && b === right)) {
      return true;
    }
    this.#inProgress.push([left, right]);
    const result = this.#sameKind(left, right) && this.#sameState(left, right)
      && this.#sameProperties(left, right) && this.#sameMembers(left, right);
    this.#inProgress.pop();
    return result;
  }

  #sameKind(left, right) {
    if (this.strict && Object.getPrototypeOf(left) !== Object.getPrototypeOf(right)) {
      return false;
    }
    const isOpaque = OPAQUE.some((Type) => left instanceof Type);
    return !isOpaque && toString.call(left) === toString.call(right);
  }

  #sameState(left, right) {
    const [ours, theirs] = [left, right].map(hiddenState);
    return ours.length === theirs.length && ours.every((item, at) => this.equal(item, theirs[at]));
  }

  #keysOf(object) {
    const keys = this.strict ? Reflect.ownKeys(object) : Object.keys(object);
    return keys.filter((key) => propertyIsEnumerable.call(object, key));
  }

  #sameProperties(left, right) {
    const keys = this.#keysOf(left);
    return keys.length === this.#keysOf(right).length && keys.every((key) => {
      return propertyIsEnumerable.call(right, key) && this.equal(left[key], right[key]);
    });
  }

  #sameMembers(left, right) {
    if (!(left instanceof Map || left instanceof Set)) {
      return true;
    }
    const unmatched = [...right];
    return left.size === right.size && [...left].every((member) => {
      const index = unmatched.findIndex((other) => this.equal(member, other));
      unmatched.splice(index, 1);
      return index >= 0;
    });
  }
}

module.exports = {
  looselyEqual,
  isDeepEqual: (left, right) => new Comparison(false).equal(left, right),
  isDeepStrictEqual: (left, right) => new Comparison(true).equal(left, right),
};
