// PerformanceObserver, for marks and measures. Node hands the entries over in an immediate.

const { requireFunction } = require('common/errors');
const { completeGlobals, instanceOf } = require('common/names');
const { performance, watchers } = require('common/performance');

/** @typedef {{ name: string, entryType: string, startTime: number }} PerformanceEntry */

/** @type {Set<Action>} One for each observer that has entries. */
const deliveries = new Set();
let isScheduled = false;

function notifyObservers() {
  const due = [...deliveries];
  isScheduled = false;
  deliveries.clear();
  due.forEach((deliver) => deliver());
}

/** @param {PerformanceEntry[]} given */
function listOf(given) {
  const entries = given.toSorted((first, second) => first.startTime - second.startTime);
  /** @param {'name' | 'entryType'} key */
  const by = (key) => (/** @type {string} */ wanted) =>
    entries.filter((entry) => entry[key] === wanted);
  return instanceOf('PerformanceObserverEntryList', {
    getEntries: () => [...entries],
    getEntriesByName: by('name'),
    getEntriesByType: by('entryType'),
  });
}

class PerformanceObserver {
  #callback;
  /** @type {string[]} */
  #types = [];
  /** @type {PerformanceEntry[]} */
  #entries = [];

  /** @param {Function} callback */
  constructor(callback) {
    requireFunction(callback, 'callback');
    this.#callback = callback;
  }

  #deliver = () => this.#callback(listOf(this.takeRecords()), this);

  /** @param {PerformanceEntry} entry */
  #see = (entry) => {
    if (!this.#types.includes(entry.entryType)) {
      return;
    }
    this.#entries.push(entry);
    deliveries.add(this.#deliver);
    if (!isScheduled) {
      isScheduled = true;
      host.setImmediate(notifyObservers);
    }
  };

  /** @param {{ type: string, entryTypes?: string[], buffered?: boolean }} options */
  observe({ type, entryTypes, buffered }) {
    this.#types = entryTypes ? [...entryTypes] : [...this.#types, type];
    const other = this.#types.find((each) => each !== 'mark' && each !== 'measure');
    if (other !== undefined) {
      host.notModelled(`observing '${other}' entries`);
    }
    watchers.add(this.#see);
    if (buffered && !entryTypes) {
      performance.getEntriesByType(type).forEach(this.#see);
    }
  }

  disconnect() {
    watchers.delete(this.#see);
    deliveries.delete(this.#deliver);
    this.#types = [];
    this.#entries = [];
  }

  takeRecords() {
    return this.#entries.splice(0);
  }
}

module.exports = completeGlobals({ PerformanceObserver });
