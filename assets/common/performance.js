// `performance`: the virtual clock, with marks and measures.

const { completeGlobals, instanceOf, prototypeOf } = require('common/names');

const origin = host.timeOrigin ?? 0;
const elapsed = () => host.now() - origin;
const entries = [];
// Each is called with every new entry.
const watchers = new Set();

prototypeOf('PerformanceEntry').toJSON = function toJSON() {
  return { ...this };
};

function record(name, entryType, startTime, duration, detail = null) {
  const className = entryType === 'mark' ? 'PerformanceMark' : 'PerformanceMeasure';
  const fields = { name: String(name), entryType, startTime, duration, detail };
  const entry = instanceOf(className, fields);
  entries.push(entry);
  watchers.forEach((watch) => watch(entry));
  return entry;
}

function timeOf(markOrTime, otherwise) {
  if (typeof markOrTime !== 'string') {
    return markOrTime ?? otherwise;
  }
  const found = entries.findLast((entry) => entry.name === markOrTime);
  if (!found) {
    throw new SyntaxError(`The "${markOrTime}" performance mark has not been set`);
  }
  return found.startTime;
}

function mark(name, options) {
  return record(name, 'mark', options?.startTime ?? elapsed(), 0, options?.detail);
}

function measure(name, start, end) {
  const range = typeof start === 'object' ? start : { start, end };
  const startTime = timeOf(range.start, 0);
  const duration = timeOf(range.end, elapsed()) - startTime;
  return record(name, 'measure', startTime, duration, range.detail);
}

function clear(entryType, name) {
  const matches = (entry) => entry.entryType === entryType && (name ?? entry.name) === entry.name;
  entries.splice(0, entries.length, ...entries.filter((entry) => !matches(entry)));
}

const performance = {
  timeOrigin: host.epoch + origin,
  now: origin ? () => host.readClock() - origin : host.readClock,
  mark,
  measure,
  getEntries: () => [...entries],
  getEntriesByName: (name) => entries.filter((entry) => entry.name === name),
  getEntriesByType: (type) => entries.filter((entry) => entry.entryType === type),
  clearMarks: (name) => clear('mark', name),
  clearMeasures: (name) => clear('measure', name),
};

module.exports = completeGlobals({ performance, watchers });
