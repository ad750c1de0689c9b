// Walks a value and builds its outline: a tree of what to show, with no line breaks chosen yet.
//
// A node of the outline is one of:
//   'text'                  finished text
//   { string, omitted }     a string value, and how many characters were cut from its end
//   { label, value }        a property
//   { marker, value }       a value with a word in front, such as <rejected>
//   { wrapper, value }      a value in brackets after a word, as in Proxy({})
//   { key, value }          a Map entry
//   { entries, open, ... }  an object: its shape (see shapes.js) with the entries filled in

const { attempt } = require('common/attempt');
const { chainOf, identify, lookUp, titleOf } = require('common/inspect/identity');
const { shapeOf } = require('common/inspect/shapes');
const { keyText, primitiveText } = require('common/inspect/text');

const INHERITED_LEVELS_SHOWN = 3;

function isRevokedProxy(object) {
  return attempt(() => Array.isArray(object)) === undefined;
}

function propertyOf(owner, key) {
  return { key, ...Object.getOwnPropertyDescriptor(owner, key) };
}

function isBuiltInPrototype(prototype) {
  const constructor = Object.getOwnPropertyDescriptor(prototype, 'constructor')?.value;
  return typeof constructor === 'function' &&
    Function.prototype.toString.call(constructor).includes('[native code]');
}

// With showHidden, the accessors and data on the program's own prototypes are listed too.
function inheritedProperties(chain) {
  const found = [];
  const shadowed = new Set(['constructor', ...Reflect.ownKeys(chain[0])]);
  for (const prototype of chain.slice(1, 1 + INHERITED_LEVELS_SHOWN)) {
    if (isBuiltInPrototype(prototype)) {
      break;
    }
    for (const key of Reflect.ownKeys(prototype).filter((each) => !shadowed.has(each))) {
      shadowed.add(key);
      found.push(propertyOf(prototype, key));
    }
  }
  return found.filter((property) => typeof property.value !== 'function');
}

function propertiesOf(chain, shape, showHidden) {
  const [object] = chain;
  const own = Reflect.ownKeys(object)
    .slice(shape.indexCount ?? 0)
    .filter((key) => !shape.skipKeys?.includes(key))
    .map((key) => propertyOf(object, key));
  const shown = showHidden ? own : own.filter((property) => property.enumerable);
  const extras = (shape.extras ?? []).filter(({ key }) => !shown.some((each) => each.key === key));
  return [...shown, ...extras, ...(showHidden ? inheritedProperties(chain) : [])];
}

function abbreviation(identity) {
  const title = titleOf(identity);
  return identity.className === null ? title : `[${title}]`;
}

class Walker {
  constructor(settings, inspect) {
    this.settings = settings;
    this.inspect = inspect;
    this.ancestors = [];
    this.referenceNumbers = new Map();
  }

  get remainingDepth() {
    return this.settings.depth - this.ancestors.length;
  }

  visit(value) {
    if (typeof value === 'string') {
      const string = value.slice(0, this.settings.maxStringLength);
      return { string, omitted: value.length - string.length };
    }
    if (Object(value) !== value) {
      return primitiveText(value);
    }
    if (isRevokedProxy(value)) {
      return '<Revoked Proxy>';
    }
    const chain = chainOf(value);
    const replacement = this.customView(value, chain);
    if (replacement !== value) {
      return Object(replacement) === replacement ? this.visit(replacement) : String(replacement);
    }
    if (this.ancestors.includes(value)) {
      return this.backReference(value);
    }
    const node = this.visitObject(chain);
    const showsAsProxy = host.profile.consoleShowsProxies && host.isProxy(value);
    return showsAsProxy ? { wrapper: 'Proxy', value: node } : node;
  }

  customView(object, chain) {
    const hook = this.settings.customInspect && lookUp(object, this.inspect.custom, chain);
    if (typeof hook !== 'function' || hook === this.inspect) {
      return object;
    }
    // A prototype holds the hook for its instances, and lacks the fields that the hook expects.
    if (lookUp(object, 'constructor', chain)?.prototype === object) {
      return object;
    }
    const depth = this.settings.depth === Infinity ? null : this.remainingDepth;
    const options = { stylize: (text) => text, ...this.settings };
    return hook.call(object, depth, options, this.inspect);
  }

  backReference(object) {
    if (!this.referenceNumbers.has(object)) {
      this.referenceNumbers.set(object, this.referenceNumbers.size + 1);
    }
    return `[Circular *${this.referenceNumbers.get(object)}]`;
  }

  visitObject(chain) {
    const [object] = chain;
    const identity = identify(object, chain, this.settings.showHidden);
    const shape = shapeOf(object, identity, this);
    const properties = propertiesOf(chain, shape, this.settings.showHidden);
    if (!shape.contents && properties.length === 0) {
      return shape.summary ?? shape.open + shape.close;
    }
    if (this.remainingDepth < 0) {
      return identity.kind === 'RegExp' ? shape.summary : abbreviation(identity);
    }
    this.ancestors.push(object);
    const entries = shape.contents?.() ?? [];
    for (const property of properties) {
      const label = keyText(property.key, property.enumerable);
      entries.push({ label, value: this.visitSlot(property) });
    }
    this.ancestors.pop();
    const reference = this.referenceNumbers.get(object);
    return { ...shape, entries, propertyCount: properties.length, reference };
  }

  // Accessors are named and never called, as calling one could change what the program does.
  visitSlot({ get, set, value, node }) {
    if (get) {
      return set ? '[Getter/Setter]' : '[Getter]';
    }
    return set ? '[Setter]' : node ?? this.visit(value);
  }
}

function outline(value, settings, inspect) {
  return new Walker(settings, inspect).visit(value);
}

module.exports = { outline };
