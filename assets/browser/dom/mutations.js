// MutationObserver. The first change queues one microtask, which serves every observer.

const { completeGlobals, instanceOf } = require('common/names');
const { NodeList } = require('browser/dom/lists');
const { watchers, lineage } = require('browser/dom/tree');

const BLANK_RECORD = {
  previousSibling: null,
  nextSibling: null,
  attributeName: null,
  attributeNamespace: null,
};

// In order of creation, which is the order in which Chromium calls them.
const states = new Map();
// Work that the same microtask does after the observers. Each is done once.
const afterwards = new Set();
let queued = false;

function deliver() {
  queued = false;
  const actions = [...afterwards];
  afterwards.clear();
  states.forEach((state) => state.removed.clear());
  const pending = [...states].filter(([, state]) => state.records.length > 0);
  for (const [observer, state] of pending) {
    const records = state.records.splice(0);
    if (records.length > 0) {
      host.invoke(state.label, () => state.callback.call(observer, records, observer));
    }
  }
  actions.forEach((action) => action());
}

function queueDelivery(label) {
  if (!queued) {
    queued = true;
    host.microtask(deliver, label);
  }
}

function afterObservers(action, label) {
  afterwards.add(action);
  queueDelivery(label);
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

function recordOf(change, oldValue) {
  const addedNodes = new NodeList(change.addedNodes);
  const removedNodes = new NodeList(change.removedNodes);
  const fields = { ...BLANK_RECORD, ...change, addedNodes, removedNodes, oldValue };
  return instanceOf('MutationRecord', fields);
}

// An option that tells more of a kind of change implies that kind, and cannot go without it.
function optionsFrom(given) {
  const options = { ...given };
  options.attributes ??= given.attributeOldValue !== undefined || Boolean(given.attributeFilter);
  options.characterData ??= given.characterDataOldValue !== undefined;
  const isIdle = !(options.childList || options.attributes || options.characterData);
  const isAtOdds = (!options.attributes && (given.attributeOldValue || given.attributeFilter))
    || (!options.characterData && given.characterDataOldValue);
  return isIdle || isAtOdds ? undefined : options;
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
    state.records.push(recordOf(change, oldValue));
    queueDelivery(state.label);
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
    const options = optionsFrom(given);
    if (!target?.nodeType || !options) {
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

// Its microtask is seen to be queued before the frame that the change asks for.
watchers.unshift(onChange);

module.exports = completeGlobals({
  MutationObserver, WebKitMutationObserver: MutationObserver, afterObservers,
});
