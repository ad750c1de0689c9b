// Walks a runtime's objects, and lists their names in the form that assets/common/names.js reads.
// The function is also sent to a page as text, and must run on Node 10, so it stands alone.

module.exports = function listNames({ roots, samples, unlisted, describeAccessor, isPlace }) {
  const MOST_DOTS = 3;
  const OF_EVERY_FUNCTION = ['length', 'name', 'prototype', 'arguments', 'caller'];
  const owners = new Map();
  const queue = [];
  const lines = new Map();
  const isObject = (value) => Object(value) === value;
  const own = (object, name) => Object.getOwnPropertyDescriptor(object, name);

  function attempt(action) {
    try {
      const value = action();
      if (value instanceof Promise) {
        value.catch(() => {});
      }
      return { value };
    } catch (error) {
      return { error };
    }
  }

  function namesOf(object) {
    const isListed = (name) => /^[^\d\s:^][^\s:]*$/.test(name) && /^[ -~]+$/.test(name);
    const hidden = typeof object === 'function' ? OF_EVERY_FUNCTION : ['constructor'];
    const names = Object.getOwnPropertyNames(object).sort();
    return names.filter((name) => isListed(name) && !hidden.includes(name));
  }

  function enlist(object, owner) {
    if (!owners.has(object)) {
      const taken = new Set(owners.values());
      let name = owner;
      while (taken.has(name)) {
        name += '+';
      }
      owners.set(object, name);
      queue.push(object);
      // Audio shares its prototype with HTMLAudioElement, whose name that is to have.
      const { constructor } = (typeof object === 'function' && object.prototype) || {};
      const isAlias = constructor !== object && /^HTML/.test(constructor && constructor.name);
      if (typeof object === 'function' && isObject(object.prototype) && !isAlias) {
        enlist(object.prototype, `${name}.prototype`);
      }
    }
    return owners.get(object);
  }

  function enlistPrototype(prototype) {
    const { value } = own(prototype, 'constructor') || {};
    if (typeof value === 'function' && value.prototype === prototype) {
      enlist(value, value.name);
    }
    return enlist(prototype, `${prototype[Symbol.toStringTag] || 'Anonymous'}.prototype`);
  }

  function isClass({ prototype }) {
    const inherits = isObject(prototype) && Object.getPrototypeOf(prototype) !== Object.prototype;
    return inherits || (isObject(prototype) && namesOf(prototype).length > 0);
  }

  // What it holds is not a list of names, or is one place among many that a program compares.
  function isOpaque(value) {
    const Types = [Array, Map, Set, Promise, Date, RegExp];
    return Types.some((Type) => value instanceof Type) || isPlace(value);
  }

  function kindOfValue(value, path) {
    if (!isObject(value)) {
      const letter = { string: 's', number: 'n', boolean: 'b' }[typeof value];
      return letter || (value === null ? 'x' : '?');
    }
    const letter = typeof value === 'function' ? 'f' : 'o';
    if (letter === 'o' && isOpaque(value)) {
      return 'x';
    }
    const hasNames = letter === 'o' || namesOf(value).length > 0 || isClass(value)
      || /(^|\.)[A-Z][a-z]\w*$|^[A-Z]\w*$/.test(path);
    const isFollowed = hasNames && path.split('.').length <= MOST_DOTS && !unlisted.includes(path);
    return isFollowed || owners.has(value) ? `${letter}>${enlist(value, path)}` : letter;
  }

  // Only a value that is the same on every machine is kept.
  function isConstant(owner, name, value) {
    if (value === null || value === undefined) {
      return owner !== 'global';
    }
    return typeof value === 'number' && (/^[A-Z][A-Z\d_]*$/.test(name) || /constants/.test(owner));
  }

  // What a getter gives differs from one instance to the next, so only its class is followed.
  function kindOfGetter(prototype, name, descriptor) {
    const sample = samples.find((each) => Object.prototype.isPrototypeOf.call(prototype, each));
    const special = describeAccessor(prototype, name, descriptor);
    const { value } = sample ? attempt(() => sample[name]) : {};
    if (special || !isObject(value)) {
      return special || kindOfValue(value);
    }
    const above = Object.getPrototypeOf(value);
    const isInstance = above !== null && above !== Object.prototype && !isOpaque(value);
    return isInstance && typeof value === 'object' ? `o>${enlistPrototype(above)}` : 'x';
  }

  function kindOf(object, owner, name) {
    const descriptor = own(object, name);
    if (descriptor.get && owner.endsWith('.prototype')) {
      return kindOfGetter(object, name, descriptor);
    }
    const special = descriptor.get && describeAccessor(object, name, descriptor);
    const { value } = attempt(() => object[name]);
    if (special || isConstant(owner, name, value)) {
      return special || `c=${value}`;
    }
    if (name.startsWith('_') && typeof value === 'object' && owner !== 'modules') {
      return 'x';
    }
    const isRoot = owner === 'global' || owner === 'modules';
    const prefix = owner === 'modules' ? 'node:' : '';
    return kindOfValue(value, isRoot ? prefix + name : `${owner}.${name}`);
  }

  function describe(object) {
    const owner = owners.get(object);
    const entries = new Map(namesOf(object).map((name) => [name, kindOf(object, owner, name)]));
    const above = Object.getPrototypeOf(object);
    if (typeof object === 'object' && above && above !== Object.prototype && owner !== 'global') {
      entries.set('^', enlistPrototype(above));
    }
    lines.set(owner, entries);
  }

  // The fields of an instance count as members of its class.
  function addFields(sample) {
    const entries = lines.get(owners.get(Object.getPrototypeOf(sample)));
    for (const name of entries ? namesOf(sample) : []) {
      const { value } = attempt(() => sample[name]);
      if (value !== undefined && (entries.get(name) || 'c=').startsWith('c=')) {
        entries.set(name, isObject(value) ? 'x' : kindOfValue(value));
      }
    }
  }

  function drain() {
    while (queue.length > 0) {
      describe(queue.shift());
    }
  }

  for (const [owner, object] of Object.entries(roots)) {
    enlist(object, owner);
  }
  drain();
  samples.forEach((sample) => enlistPrototype(Object.getPrototypeOf(sample)));
  drain();
  samples.filter((sample) => !owners.has(sample)).forEach(addFields);
  const written = (entries) => [...entries].map(([name, kind]) => `${name}:${kind}`).sort();
  return [...lines]
    .filter(([, entries]) => entries.size > 0)
    .map(([owner, entries]) => `${owner} ${written(entries).join(' ')}`);
};
