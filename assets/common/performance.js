// `performance`: the virtual clock, with marks and measures.

const entries = [];

function record(name, entryType, startTime, duration) {
  const entry = { name: String(name), entryType, startTime, duration };
  entries.push(entry);
  return entry;
}

function timeOf(markOrTime, otherwise) {
  if (typeof markOrTime !== 'string') {
    return markOrTime ?? otherwise;
  }
  const mark = entries.findLast((entry) => entry.name === markOrTime);
  if (!mark) {
    throw new SyntaxError(`The "${markOrTime}" performance mark has not been set`);
  }
  return mark.startTime;
}

function measure(name, start, end) {
  const range = typeof start === 'object' ? start : { start, end };
  const startTime = timeOf(range.start, 0);
  return record(name, 'measure', startTime, timeOf(range.end, host.now()) - startTime);
}

function clear(entryType, name) {
  const matches = (entry) => entry.entryType === entryType && (name ?? entry.name) === entry.name;
  entries.splice(0, entries.length, ...entries.filter((entry) => !matches(entry)));
}

const performance = {
  timeOrigin: host.epoch,
  now: host.readClock,
  mark: (name) => record(name, 'mark', host.now(), 0),
  measure,
  getEntries: () => [...entries],
  getEntriesByName: (name) => entries.filter((entry) => entry.name === name),
  getEntriesByType: (type) => entries.filter((entry) => entry.entryType === type),
  clearMarks: (name) => clear('mark', name),
  clearMeasures: (name) => clear('measure', name),
};

if (!host.profile.inBrowser) {
  require('common/unmodelled').addUnmodelled(performance, 'performance', `
    eventLoopUtilization timerify nodeTiming`);
}

module.exports = { performance };
