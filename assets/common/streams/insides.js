// Ties the objects that a program sees to what is inside them, and shows them as Node does.

/** @type {WeakMap<object, any>} */
const insides = new WeakMap();

/** @param {object} object */
function insideOf(object) {
  const inside = insides.get(object);
  if (!inside) {
    throw new TypeError('Illegal invocation');
  }
  return inside;
}

/** An instance, without the constructor that is for programs.
 * @param {Function} Class @param {unknown} inside */
function wrap(Class, inside) {
  const object = Object.create(Class.prototype);
  insides.set(object, inside);
  return object;
}

/** @param {Function} Class @param {(object: any) => object} membersOf */
function showAs(Class, membersOf) {
  /** @this {object} @param {number} depth @param {object} options @param {Function} inspect */
  function show(depth, options, inspect) {
    if (depth !== null && depth < 0) {
      return `[${Class.name}]`;
    }
    return `${Class.name} ${inspect(membersOf(this), { ...options, depth })}`;
  }
  Object.defineProperties(Class.prototype, {
    [Symbol.for('nodejs.util.inspect.custom')]: { value: show, configurable: true, writable: true },
    [Symbol.toStringTag]: { value: Class.name, configurable: true },
  });
}

module.exports = { insides, insideOf, wrap, showAs };
