// classList, style and dataset: views of an element's attributes, with no state of their own.

const { attributeOf, changeAttribute } = require('browser/dom/tree');

const hyphenated = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const camelCased = (name) => name.replace(/-([a-z])/g, (match, letter) => letter.toUpperCase());

function classListOf(element) {
  const read = () => [...new Set(element.className.split(/\s+/).filter(Boolean))];
  function write(names) {
    if (names.length > 0 || element.hasAttribute('class')) {
      changeAttribute(element, 'class', [...new Set(names)].join(' '));
    }
  }
  const list = {
    get length() {
      return read().length;
    },
    get value() {
      return element.className;
    },
    item: (index) => read()[index] ?? null,
    contains: (name) => read().includes(name),
    add: (...names) => write([...read(), ...names.map(String)]),
    remove: (...names) => write(read().filter((name) => !names.includes(name))),
    toggle(name, wanted = !list.contains(name)) {
      if (Boolean(wanted) !== list.contains(name)) {
        list[wanted ? 'add' : 'remove'](name);
      }
      return Boolean(wanted);
    },
    replace(old, name) {
      const found = list.contains(old);
      if (found) {
        write(read().map((each) => (each === old ? name : each)));
      }
      return found;
    },
    forEach: (visit) => read().forEach(visit),
    toString: () => element.className,
    [Symbol.iterator]: () => read().values(),
  };
  return list;
}

function parseDeclarations(text) {
  const pairs = [...text.matchAll(/([\w-]+)\s*:\s*([^;]*[^;\s])/g)];
  const withUnit = (name, value) => (value === '0' && isLength(name) ? '0px' : value);
  return new Map(pairs.map(([, name, value]) => [name, withUnit(name, value)]));
}

function isLength(name) {
  return /^(width|height|top|left|right|bottom|margin|padding)/.test(name);
}

function serializeDeclarations(declarations) {
  return [...declarations].map(([name, value]) => `${name}: ${value};`).join(' ');
}

function styleOf(element) {
  const read = () => parseDeclarations(attributeOf(element, 'style') ?? '');
  const methods = {
    getPropertyValue: (name) => read().get(name) ?? '',
    removeProperty: (name) => methods.setProperty(name, ''),
    setProperty(name, value) {
      const text = String(value ?? '');
      const lacksUnit = isLength(name) && /^-?[\d.]*[1-9][\d.]*$/.test(text);
      if (text === methods.getPropertyValue(name) || lacksUnit) {
        return;
      }
      const declarations = read();
      declarations[text ? 'set' : 'delete'](name, text);
      changeAttribute(element, 'style', serializeDeclarations(declarations));
    },
  };
  return new Proxy(methods, {
    get(target, key) {
      if (key === 'cssText') {
        return serializeDeclarations(read());
      }
      const isMember = key in target || typeof key === 'symbol';
      return isMember ? target[key] : (read().get(hyphenated(key)) ?? '');
    },
    set(target, key, value) {
      if (key === 'cssText') {
        changeAttribute(element, 'style', serializeDeclarations(parseDeclarations(String(value))));
      } else {
        methods.setProperty(hyphenated(key), value);
      }
      return true;
    },
  });
}

function datasetOf(element) {
  const nameFor = (key) => `data-${hyphenated(String(key))}`;
  const get = (target, key) => attributeOf(element, nameFor(key)) ?? target[key];
  const has = (target, key) => element.hasAttribute(nameFor(key));
  const plain = { enumerable: true, configurable: true, writable: true };
  return new Proxy({}, {
    get,
    has,
    set(target, key, value) {
      changeAttribute(element, nameFor(key), String(value));
      return true;
    },
    deleteProperty(target, key) {
      changeAttribute(element, nameFor(key), null);
      return true;
    },
    ownKeys() {
      const names = element.getAttributeNames().filter((name) => name.startsWith('data-'));
      return names.map((name) => camelCased(name.slice('data-'.length)));
    },
    getOwnPropertyDescriptor: (target, key) =>
      has(target, key) ? { value: get(target, key), ...plain } : undefined,
  });
}

module.exports = { classListOf, styleOf, datasetOf };
