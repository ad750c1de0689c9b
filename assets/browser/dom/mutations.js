// MutationObserver. The first change queues one microtask, which serves every observer.

const { watchers, lineage } = require('browser/dom/tree');

const BLANK_RECORD = {
  addedNodes: [],
  removedNodes: [],
  previousSibling: null,
  nextSibling: null,
  attributeName: null,
};

// In order of creation, which is the order in which Chromium calls them.
const states = new Map();
let queued = false;

function deliver() {
  queued = false;
  states.forEach((state) => state.removed.clear());
  const pending = [...states].filter(([, state]) => state.records.length > 0);
  for (const [observer, state] of pending) {
    const records = state.records.splice(0);
    if (records.length > 0) {
      host.invoke(state.label, () => state.callback.call(observer, records, observer));
    }
  }
}

const optionsAt = (state, node) => state.targets.get(node) ?? state.removed.get(node);

function wants(options, change, isTarget) {
  const filtered = change.type === 'attributes' && options.attributeFilter;
  const passesFilter = !filtered || options.attributeFilter.includes(change.attributeName);
  return options?.[change.type] && (isTarget || options.subtree) && passesFilter;
}

// Until the next delivery, a subtree is still watched after it has been taken out.
function followRemoved(state, nodes, removedNodes) {
  const options = nodes.map((node) => optionsAt(state, node)).find((each) => each?.subtree);
  for (const node of options ? removedNodes : []) {
    state.removed.set(node, options);
  }
}

function onChange(change) {
  const nodes = states.size > 0 ? lineage(change.target) : [];
  for (const state of states.values()) {
    const interested = nodes
      .map((node) => optionsAt(state, node))
      .filter((options, depth) => options && wants(options, change, depth === 0));
    if (interested.length === 0) {
      continue;
    }
    followRemoved(state, nodes, change.removedNodes ?? []);
    const wanted = change.type === 'attributes' ? 'attributeOldValue' : 'characterDataOldValue';
    const keepsOld = interested.some((options) => options[wanted]);
    const oldValue = keepsOld ? (change.oldValue ?? null) : null;
    state.records.push({ ...BLANK_RECORD, ...change, oldValue });
    if (!queued) {
      queued = true;
      host.microtask(deliver, state.label);
    }
  }
}

class MutationObserver {
  constructor(callback) {
    if (typeof callback !== 'function') {
      require('common/errors').rejectCallback(callback);
    }
    const label = host.label('microtask', 'mutation', callback);
    states.set(this, { callback, label, records: [], targets: new Map(), removed: new Map() });
  }

  observe(target, given = {}) {
    const options = { ...given };
    options.attributes ??= Boolean(given.attributeOldValue || given.attributeFilter);
    options.characterData ??= Boolean(given.characterDataOldValue);
    if (!target?.nodeType || !(options.childList || options.attributes || options.characterData)) {
      throw new TypeError(
        "Failed to execute 'observe': it needs a node, and something to watch for.",
      );
    }
    const state = states.get(this);
    state.targets.set(target, options);
    state.entry ??= host.showListener(state.label);
  }

  takeRecords() {
    return states.get(this).records.splice(0);
  }

  disconnect() {
    const state = states.get(this);
    if (state.entry) {
      host.hideListener(state.entry);
    }
    Object.assign(state, { records: [], targets: new Map(), removed: new Map(), entry: undefined });
  }
}

watchers.push(onChange);

module.exports = { MutationObserver };
