// util.inspect: turns any value into the text that Node 24 prints for it.
//
// The work has two steps. inspect/outline.js decides what to show, and inspect/layout.js decides
// where the lines break.

const { primitiveText } = require('common/inspect/text');

function settingsFrom([options, legacyDepth]) {
  const settings = { ...inspect.defaultOptions };
  if (typeof options === 'boolean') {
    settings.showHidden = options;
  } else {
    Object.assign(settings, options);
  }
  if (legacyDepth !== undefined) {
    settings.depth = legacyDepth;
  }
  for (const limit of ['depth', 'maxArrayLength', 'maxStringLength']) {
    if (settings[limit] === null) {
      settings[limit] = Infinity;
    }
  }
  return settings;
}

function inspect(value, ...options) {
  // Most programs log only simple values, and never need the larger modules compiled.
  if (Object(value) !== value && typeof value !== 'string') {
    return primitiveText(value);
  }
  const { outline } = require('common/inspect/outline');
  const { layOut } = require('common/inspect/layout');
  const settings = settingsFrom(options);
  return layOut(outline(value, settings, inspect), settings);
}

const defaults = {
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: host.profile.oldWording ? 60 : 80,
  compact: host.profile.oldWording ? true : 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
};

inspect.custom = Symbol.for('nodejs.util.inspect.custom');

// Assigning to defaultOptions changes only the options that the assignment names.
Object.defineProperty(inspect, 'defaultOptions', {
  get() {
    return defaults;
  },
  set(options) {
    Object.assign(defaults, options);
  },
});

module.exports = { inspect };
