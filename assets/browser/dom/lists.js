// Lists of nodes. They are not arrays, and that they have no `map` is a lesson in itself.

const { completeGlobals } = require('common/names');

const isIndex = (key) => typeof key === 'string' && /^\d+$/.test(key);

class List {
  // A live list calls `currentNodes` afresh each time that it is read.
  static live(currentNodes) {
    return new Proxy(new this(), {
      get: (target, key, self) =>
        key === 'length' || isIndex(key) ? currentNodes()[key] : Reflect.get(target, key, self),
      has: (target, key) => (isIndex(key) ? key in currentNodes() : key in target),
    });
  }

  constructor(nodes = []) {
    Object.assign(this, nodes);
    Object.defineProperty(this, 'length', { value: nodes.length, configurable: true });
  }

  item(index) {
    return this[index] ?? null;
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    return `${this.constructor.name}(${this.length}) ${inspect([...this], options)}`;
  }
}

class HTMLCollection extends List {}
class NodeList extends List {}

List.prototype[Symbol.iterator] = Array.prototype.values;
for (const name of ['forEach', 'keys', 'values', 'entries']) {
  NodeList.prototype[name] = Array.prototype[name];
}

module.exports = completeGlobals({ NodeList, HTMLCollection, isIndex });
