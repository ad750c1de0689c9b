// URLSearchParams, alone or tied to the query of a URL.

const { completeGlobals } = require('common/names');
const { percentEncode, percentDecode } = require('common/url/percent');

const UNSAFE_IN_FORMS = '!"#$%&\'()+,/:;<=>?@[\\]^`{|}~';

function encodeField(text) {
  return percentEncode(text, UNSAFE_IN_FORMS).replaceAll('%20', '+');
}

function parseQuery(query) {
  return query.replace(/^\?/, '').split('&').filter(Boolean).map((field) => {
    const [name, ...rest] = field.replaceAll('+', ' ').split('=');
    return [percentDecode(name), percentDecode(rest.join('='))];
  });
}

function pairsFrom(source) {
  if (Object(source) !== source) {
    return parseQuery(String(source));
  }
  const pairs = source[Symbol.iterator] ? [...source] : Object.entries(source);
  return pairs.map(([name, value]) => [String(name), String(value)]);
}

function matcher(name, value) {
  return (pair) => pair[0] === String(name) && (value === undefined || pair[1] === String(value));
}

// How a URL gives its parameters a new query, and hears of changes to them.
let tie;

class URLSearchParams {
  #pairs;
  #onChange;

  static {
    tie = (params, query, onChange) => {
      params.#pairs = parseQuery(query);
      params.#onChange = onChange;
    };
  }

  constructor(source = '') {
    this.#pairs = pairsFrom(source);
  }

  #update(pairs) {
    this.#pairs = pairs;
    this.#onChange?.(this.toString());
  }

  get size() {
    return this.#pairs.length;
  }

  get(name) {
    return this.#pairs.find(matcher(name))?.[1] ?? null;
  }

  getAll(name) {
    return this.#pairs.filter(matcher(name)).map((pair) => pair[1]);
  }

  has(name, value) {
    return this.#pairs.some(matcher(name, value));
  }

  append(name, value) {
    this.#update([...this.#pairs, [String(name), String(value)]]);
  }

  set(name, value) {
    const first = this.#pairs.findIndex(matcher(name));
    const others = this.#pairs.filter((pair) => pair[0] !== String(name));
    const pair = [String(name), String(value)];
    this.#update(others.toSpliced(first < 0 ? others.length : first, 0, pair));
  }

  delete(name, value) {
    const matches = matcher(name, value);
    this.#update(this.#pairs.filter((pair) => !matches(pair)));
  }

  sort() {
    this.#update(this.#pairs.toSorted(([left], [right]) => (left > right) - (left < right)));
  }

  forEach(callback, thisArgument) {
    this.#pairs.forEach(([name, value]) => callback.call(thisArgument, value, name, this));
  }

  keys() {
    return this.#pairs.map((pair) => pair[0]).values();
  }

  values() {
    return this.#pairs.map((pair) => pair[1]).values();
  }

  entries() {
    return this.#pairs.map((pair) => [...pair]).values();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    return this.#pairs.map((pair) => pair.map(encodeField).join('=')).join('&');
  }

  get [Symbol.toStringTag]() {
    return 'URLSearchParams';
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options, inspect) {
    const items = this.#pairs.map(([name, value]) => `${inspect(name)} => ${inspect(value)}`);
    const line = items.join(', ');
    if (line.length > options.breakLength) {
      return `URLSearchParams {\n  ${items.join(',\n  ')} }`;
    }
    return line ? `URLSearchParams { ${line} }` : 'URLSearchParams {}';
  }
}

module.exports = completeGlobals({ URLSearchParams, tie });
