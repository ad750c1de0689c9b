// Stand-ins for what the real host has and loopscope lacks. A program may test that one exists;
// using it ends the run with a message, so that no order is ever made up.

function unmodelled(name) {
  const stop = () => host.notModelled(name);
  return new Proxy(function () {}, {
    apply: stop,
    construct: stop,
    set: (target, key) => host.notModelled(`${name}.${String(key)}`),
    get(target, key) {
      const probedByLanguage = typeof key === 'symbol' || key === 'then' || key in target;
      return probedByLanguage ? target[key] : host.notModelled(`${name}.${key}`);
    },
  });
}

// `names` has a space between each. Members that the object has already are left alone.
function addUnmodelled(object, prefix, names) {
  for (const name of names.trim().split(/\s+/)) {
    if (!(name in object)) {
      const value = unmodelled(prefix ? `${prefix}.${name}` : name);
      Object.defineProperty(object, name, { value, writable: true, configurable: true });
    }
  }
  return object;
}

module.exports = { unmodelled, addUnmodelled };
