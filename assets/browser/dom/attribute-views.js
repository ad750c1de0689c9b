// classList, style and dataset: views of an element's attributes, with no state of their own.

const { instanceOf } = require('common/names');
const { isIndex } = require('browser/dom/lists');
const { NODE, attributeOf, changeAttribute, domError } = require('browser/dom/tree');

const hyphenated = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
const camelCased = (name) => name.replace(/-([a-z])/g, (match, letter) => letter.toUpperCase());

function checkedToken(value) {
  const token = String(value);
  if (token === '') {
    throw domError('The token provided must not be empty.', 'SyntaxError');
  }
  if (/\s/.test(token)) {
    throw domError(`The token provided ('${token}') contains spaces.`, 'InvalidCharacterError');
  }
  return token;
}

function classListOf(element) {
  const written = () => attributeOf(element, 'class') ?? '';
  const read = () => [...new Set(written().split(/\s+/).filter(Boolean))];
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
      return written();
    },
    item: (index) => read()[index] ?? null,
    contains: (name) => read().includes(name),
    add: (...names) => write([...read(), ...names.map(checkedToken)]),
    remove(...names) {
      const tokens = names.map(checkedToken);
      write(read().filter((name) => !tokens.includes(name)));
    },
    toggle(name, wanted = !list.contains(name)) {
      if (Boolean(wanted) !== list.contains(checkedToken(name))) {
        list[wanted ? 'add' : 'remove'](name);
      }
      return Boolean(wanted);
    },
    replace(old, name) {
      const found = list.contains([old, name].map(checkedToken)[0]);
      if (found) {
        write(read().map((each) => (each === old ? name : each)));
      }
      return found;
    },
    forEach: (visit) => read().forEach(visit),
    toString: written,
    [Symbol.iterator]: () => read().values(),
  };
  return new Proxy(instanceOf('DOMTokenList', list), {
    get: (target, key) => (isIndex(key) ? read()[key] : target[key]),
  });
}

function parseDeclarations(text) {
  const pairs = [...text.matchAll(/([\w-]+)\s*:\s*([^;]*[^;\s])/g)];
  return new Map(pairs.map(([, name, value]) => [name, normalized(name, value)]));
}

// A value as the browser gives it back.
function normalized(name, value) {
  if (name.startsWith('--') || /["']|url\(/.test(value)) {
    return value;
  }
  const hexColor = /(?<!\S)#([\da-f]{6}|[\da-f]{3})\b/gi;
  const fraction = /(?<![\w#.])\d*\.\d+(e-?\d+)?/g;
  const spelt = value.trim()
    .replace(hexColor, (color) => require('browser/style/colors').plainColor(color))
    .replace(fraction, (number) => Number(Number(number).toPrecision(6)))
    .replace(/\s*,\s*/g, ', ');
  const cased = /color$|^(background|display|position|visibility)$/.test(name) && !/\(/.test(spelt)
    ? spelt.toLowerCase()
    : spelt;
  return isLength(name) ? cased.replace(/(?<!\S)0(?!\S)/g, '0px') : cased;
}

// The slips that programs make as they put a value together. The browser ignores such a value.
function isMistaken(name, value) {
  const lacksUnit = isLength(name) && /^-?[\d.]*[1-9][\d.]*($| [a-z%]{1,3}$)/.test(value);
  const isNoValue = /(^|\()-?(nan|undefined|infinity)/i.test(value) && !name.startsWith('--');
  return lacksUnit || isNoValue;
}

function isLength(name) {
  return /^(width|height|top|left|right|bottom|margin|padding)/.test(name);
}

function serializeDeclarations(declarations) {
  return [...declarations].map(([name, value]) => `${name}: ${value};`).join(' ');
}

function isCssProperty(key) {
  return typeof key === 'string' && host.recorded('css', camelCased(key)) !== undefined;
}

function styleOf(element) {
  const read = () => parseDeclarations(attributeOf(element, 'style') ?? '');
  const methods = {
    getPropertyValue: (name) => read().get(name) ?? '',
    removeProperty: (name) => methods.setProperty(name, ''),
    setProperty(name, value) {
      const text = normalized(name, String(value ?? ''));
      const declarations = read();
      // A property and its shorthand overlap, and the one that is set later has to win.
      const overlaps = [...declarations.keys()].some((other) => name.startsWith(`${other}-`)
        || other.startsWith(`${name}-`));
      if ((text === methods.getPropertyValue(name) && !overlaps) || isMistaken(name, text)) {
        return;
      }
      if (overlaps) {
        const { longhandsOf } = require('browser/style/declarations');
        [name, ...longhandsOf(name)].forEach((each) => declarations.delete(each));
      }
      declarations[text ? 'set' : 'delete'](name, text);
      changeAttribute(element, 'style', serializeDeclarations(declarations));
    },
  };
  return new Proxy(instanceOf('CSSStyleDeclaration', methods), {
    has: (target, key) => isCssProperty(key) || key in target,
    get(target, key) {
      if (key === 'cssText') {
        return serializeDeclarations(read());
      }
      return isCssProperty(key) ? (read().get(hyphenated(key)) ?? '') : target[key];
    },
    set(target, key, value) {
      if (key === 'cssText') {
        changeAttribute(element, 'style', serializeDeclarations(parseDeclarations(String(value))));
      } else if (isCssProperty(key)) {
        methods.setProperty(hyphenated(key), value);
      } else {
        target[key] = value;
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
  return new Proxy(instanceOf('DOMStringMap'), {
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

module.exports = {
  hyphenated,
  isCssProperty,
  classList: (element) => (element[NODE].classList ??= classListOf(element)),
  dataset: (element) => (element[NODE].dataset ??= datasetOf(element)),
  style: {
    get: (element) => (element[NODE].styleView ??= styleOf(element)),
    set: (element, text) => (element.style.cssText = text),
  },
};
