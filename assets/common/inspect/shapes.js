// Says how each kind of object is shown. A shape has these fields, all but the first two optional:
//   open, close  the text around the entries
//   summary      text that stands alone when there are no entries, such as `[Function: f]`
//   contents     a function that returns the outline nodes that come before the properties
//   list         the array-like whose items may be set in columns
//   indexCount   how many of the first own keys are indices, which `contents` already covers
//   skipKeys     other own keys to leave out
//   extras       further properties to show, as { key, value } or { key, node }

const { attempt } = require('common/attempt');
const { TYPED_ARRAY, builtInValue, lookUp, titleOf } = require('common/inspect/identity');
const { countOf, primitiveText } = require('common/inspect/text');

const BOXES = { Number, String, Boolean, Symbol, BigInt };

function braced(title, fields) {
  return { open: title ? `${title} {` : '{', close: '}', ...fields };
}

function summarised(summary, fields) {
  return { summary, open: '{', close: '}', ...fields };
}

function withRemainder(nodes, remaining) {
  return remaining > 0 ? [...nodes, `... ${countOf(remaining, 'more item')}`] : nodes;
}

function firstItems(items, size, walker, visitItem = (item) => walker.visit(item)) {
  const nodes = [];
  for (const item of items) {
    if (nodes.length >= walker.settings.maxArrayLength) {
      break;
    }
    nodes.push(visitItem(item));
  }
  return withRemainder(nodes, size - nodes.length);
}

function isPlain({ kind, className, tag }) {
  return className === kind && (tag === '' || tag === kind);
}

// Steps through the keys and not the indices, because a sparse array can be billions long.
function arrayItems(array, indices, length, walker) {
  const nodes = [];
  let position = 0;
  let used = 0;
  while (position < length && nodes.length < walker.settings.maxArrayLength) {
    const nextFilled = Number(indices[used] ?? length);
    if (nextFilled > position) {
      nodes.push(`<${countOf(nextFilled - position, 'empty item')}>`);
      position = nextFilled;
    } else {
      nodes.push(walker.visitSlot(Object.getOwnPropertyDescriptor(array, position) ?? {}));
      position += 1;
      used += 1;
    }
  }
  return withRemainder(nodes, length - position);
}

function arrayShape(array, identity, walker) {
  const length = lookUp(array, 'length');
  // An array's own keys are its indices, then `length`, then everything else.
  const keys = Reflect.ownKeys(array);
  const indices = keys.slice(0, keys.indexOf('length'));
  return {
    open: isPlain(identity) ? '[' : `${titleOf(identity, length)} [`,
    close: ']',
    list: array,
    indexCount: indices.length,
    contents: length > 0 ? () => arrayItems(array, indices, length, walker) : undefined,
  };
}

function collectionShape(collection, identity, walker) {
  const isMap = identity.kind === 'Map';
  const { prototype } = isMap ? Map : Set;
  const size = builtInValue(prototype, 'size', collection);
  const visitEntry = ([key, value]) => ({ key: walker.visit(key), value: walker.visit(value) });
  const contents = () => (isMap
    ? firstItems(prototype.entries.call(collection), size, walker, visitEntry)
    : firstItems(prototype.values.call(collection), size, walker));
  return braced(titleOf(identity, size), { contents: size > 0 ? contents : undefined });
}

function weakShape(collection, identity) {
  return braced(titleOf(identity), { contents: () => ['<items unknown>'] });
}

function iteratorShape(iterator, { kind }, walker) {
  const { items, yieldsEntries } = require('common/inspect/iterators').peek(iterator, kind);
  const visitEntry = (entry) => {
    const entries = entry.map((part) => walker.visit(part));
    return { open: '[', close: ']', entries, isPair: true };
  };
  const visitItem = yieldsEntries ? visitEntry : undefined;
  return braced(`[${yieldsEntries ? kind.replace('Iterator', 'Entries') : kind}]`, {
    skipKeys: ['next'],
    contents: () => firstItems(items, items.length, walker, visitItem),
  });
}

function promiseShape(promise, identity, walker) {
  const { state, value } = host.promiseState(promise);
  const outcome = () => {
    if (state === 'pending') {
      return '<pending>';
    }
    const node = walker.visit(value);
    return state === 'rejected' ? { marker: '<rejected>', value: node } : node;
  };
  return braced(titleOf(identity), { contents: () => [outcome()] });
}

function tagSuffix({ className, tag }) {
  return tag && tag !== className ? ` [${tag}]` : '';
}

function classSummary(constructor, identity) {
  const name = (Object.hasOwn(constructor, 'name') && constructor.name) || '(anonymous)';
  const parent = Object.getPrototypeOf(constructor);
  const parentName = parent === null ? '[null prototype]' : parent.name;
  const heritage = parentName ? ` extends ${String(parentName)}` : '';
  return `[class ${String(name)}${tagSuffix(identity)}${heritage}]`;
}

function functionSummary(callable, identity) {
  const { className, tag } = identity;
  const flavour = /^(Async)?(Generator)?Function$/.test(tag) ? tag : 'Function';
  const name = lookUp(callable, 'name');
  const orphaned = className === null ? ' (null prototype)' : '';
  const naming = name === '' ? ' (anonymous)' : `: ${String(name)}`;
  const subclass = className === null || className === flavour ? '' : ` ${className}`;
  return `[${flavour}${orphaned}${naming}]${subclass}${tagSuffix(identity)}`;
}

function functionShape(callable, identity) {
  // A method may be called `class` too, but it has no prototype property.
  const isClass = Object.hasOwn(callable, 'prototype') &&
    Function.prototype.toString.call(callable).startsWith('class');
  return summarised((isClass ? classSummary : functionSummary)(callable, identity));
}

function literalShape(text, identity) {
  return summarised(isPlain(identity) ? text : `${titleOf(identity)} ${text}`);
}

function dateShape(date, identity) {
  const isValid = !Number.isNaN(Date.prototype.getTime.call(date));
  return literalShape(isValid ? Date.prototype.toISOString.call(date) : 'Invalid Date', identity);
}

function regExpShape(regExp, identity) {
  // The copy has the standard toString, whatever became of the original's.
  return literalShape(String(new RegExp(regExp)), identity);
}

function boxShape(box, identity) {
  const { kind, className } = identity;
  const value = BOXES[kind].prototype.valueOf.call(box);
  const subclass = className === kind ? '' : ` (${className ?? 'null prototype'})`;
  return summarised(`[${kind}${subclass}: ${primitiveText(value)}]${tagSuffix(identity)}`, {
    indexCount: kind === 'String' ? value.length : 0,
  });
}

function builtInExtras(prototype, keys, object) {
  return keys.map((key) => ({ key, value: builtInValue(prototype, key, object) }));
}

function typedArrayInternals(array) {
  const { byteLength } = builtInValue(TYPED_ARRAY, 'buffer', array);
  return [
    { key: 'BYTES_PER_ELEMENT', value: array.BYTES_PER_ELEMENT },
    ...builtInExtras(TYPED_ARRAY, ['length', 'byteLength', 'byteOffset'], array),
    { key: 'buffer', node: `ArrayBuffer { [byteLength]: ${byteLength} }` },
  ];
}

function typedArrayShape(array, identity, walker) {
  const length = builtInValue(TYPED_ARRAY, 'length', array);
  const kind = builtInValue(TYPED_ARRAY, Symbol.toStringTag, array);
  const contents = () => firstItems(TYPED_ARRAY.values.call(array), length, walker);
  return {
    open: `${titleOf({ ...identity, kind }, length)} [`,
    close: ']',
    list: array,
    indexCount: length,
    contents: length > 0 ? contents : undefined,
    extras: walker.settings.showHidden ? typedArrayInternals(array) : [],
  };
}

function hexDump(bytes, limit) {
  const shown = bytes.subarray(0, Math.max(limit, 0));
  const digits = Array.from(shown, (byte) => byte.toString(16).padStart(2, '0')).join(' ');
  const remaining = bytes.length - shown.length;
  return remaining > 0 ? `<${digits} ... ${countOf(remaining, 'more byte')}>` : `<${digits}>`;
}

function bufferShape(buffer, identity, walker) {
  const bytes = attempt(() => new Uint8Array(buffer));
  const dump = bytes && `[Uint8Contents]: ${hexDump(bytes, walker.settings.maxArrayLength)}`;
  return braced(titleOf(identity), {
    contents: () => [dump ?? '(detached)'],
    extras: [{ key: 'byteLength', value: bytes?.length ?? 0 }],
  });
}

function dataViewShape(view, identity) {
  const extras = builtInExtras(DataView.prototype, ['byteLength', 'byteOffset', 'buffer'], view);
  return braced(titleOf(identity), { extras });
}

function errorShape(error, identity, walker) {
  const { describeError } = require('common/inspect/errors');
  const { summary, ...fields } = describeError(error, identity, walker.settings.showHidden);
  return summarised(summary, fields);
}

const SHAPES = {
  Object: (object, identity) => braced(isPlain(identity) ? '' : titleOf(identity)),
  Arguments: () => braced('[Arguments]'),
  Array: arrayShape,
  TypedArray: typedArrayShape,
  ArrayBuffer: bufferShape,
  SharedArrayBuffer: bufferShape,
  DataView: dataViewShape,
  Map: collectionShape,
  Set: collectionShape,
  WeakMap: weakShape,
  WeakSet: weakShape,
  'Map Iterator': iteratorShape,
  'Set Iterator': iteratorShape,
  Promise: promiseShape,
  Function: functionShape,
  Error: errorShape,
  Date: dateShape,
  RegExp: regExpShape,
};

function shapeOf(object, identity, walker) {
  const makeShape = Object.hasOwn(BOXES, identity.kind) ? boxShape : SHAPES[identity.kind];
  return makeShape(object, identity, walker);
}

module.exports = { shapeOf };
