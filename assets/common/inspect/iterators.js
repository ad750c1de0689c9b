// Looks at what a Map or Set iterator has left to yield.
//
// QuickJS offers no way to peek, so the iterator is drained and given an own `next` that replays
// the items. From then on it does not see changes to its collection.

const replays = new WeakMap();

function drain(iterator) {
  const { next } = Object.getPrototypeOf(iterator);
  const items = [];
  for (let step = next.call(iterator); !step.done; step = next.call(iterator)) {
    items.push(step.value);
  }
  return items;
}

// Nothing tells entries() from values() but the items, so values that are all pairs mislead this.
function looksLikeEntry(item, kind) {
  const isPair = Array.isArray(item) && item.length === 2;
  return isPair && (kind === 'Map Iterator' || Object.is(item[0], item[1]));
}

function startReplay(iterator, kind) {
  const items = drain(iterator);
  const yieldsEntries = items.length > 0 && items.every((item) => looksLikeEntry(item, kind));
  const replay = { items, yieldsEntries, position: 0 };
  function next() {
    const done = replay.position === items.length;
    return { value: done ? undefined : items[replay.position++], done };
  }
  Object.defineProperty(iterator, 'next', { value: next, writable: true, configurable: true });
  replays.set(iterator, replay);
  return replay;
}

function peek(iterator, kind) {
  if (!replays.has(iterator) && !Object.isExtensible(iterator)) {
    // Its items could not be put back.
    return { items: [], yieldsEntries: false };
  }
  const { items, yieldsEntries, position } = replays.get(iterator) ?? startReplay(iterator, kind);
  return { items: items.slice(position), yieldsEntries };
}

module.exports = { peek };
