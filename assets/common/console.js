// The global `console`. It prints what Node 24 prints when its output is piped.

const { format } = require('common/format');

const STDOUT = 1;
const STDERR = 2;
const GROUP_INDENT = '  ';

const counts = new Map();
const timerStarts = new Map();
const streams = new Map();
let indent = '';

function print(fd, text) {
  const indented = indent ? indent + text.replaceAll('\n', `\n${indent}`) : text;
  if (streams.has(fd)) {
    streams.get(fd).write(`${indented}\n`);
  } else {
    host.write(fd, `${indented}\n`);
  }
}

function printWarning(message) {
  print(STDERR, `(node) Warning: ${message}`);
}

const printerTo = (fd) => (...values) => print(fd, format(...values));

function group(...labels) {
  if (labels.length > 0) {
    print(STDOUT, format(...labels));
  }
  indent += GROUP_INDENT;
}

function clockText(milliseconds) {
  const hours = Math.floor(milliseconds / 3600000);
  const minutes = Math.floor(milliseconds / 60000) % 60;
  const seconds = ((milliseconds % 60000) / 1000).toFixed(3).padStart(6, '0');
  if (hours === 0) {
    return `${minutes}:${seconds} (m:ss.mmm)`;
  }
  return `${hours}:${String(minutes).padStart(2, '0')}:${seconds} (h:mm:ss.mmm)`;
}

function durationText(milliseconds) {
  if (milliseconds < 1000) {
    return `${Number(milliseconds.toFixed(3))}ms`;
  }
  return milliseconds < 60000 ? `${(milliseconds / 1000).toFixed(3)}s` : clockText(milliseconds);
}

function printElapsed(method, label, values) {
  if (timerStarts.has(label)) {
    const elapsed = durationText(host.now() - timerStarts.get(label));
    print(STDOUT, format('%s: %s', label, elapsed, ...values));
  } else {
    printWarning(`No such label '${label}' for console.${method}()`);
  }
}

module.exports = {
  redirect: (fd, stream) => streams.set(fd, stream),
  log: printerTo(STDOUT),
  info: printerTo(STDOUT),
  debug: printerTo(STDOUT),
  dirxml: printerTo(STDOUT),
  warn: printerTo(STDERR),
  error: printerTo(STDERR),
  group,
  groupCollapsed: group,

  dir(value, options) {
    const { inspect } = require('common/inspect');
    print(STDOUT, inspect(value, { customInspect: false, ...options }));
  },

  table(data, columns) {
    const { tableText } = require('common/console/table');
    print(STDOUT, tableText(data, columns) ?? format(data));
  },

  trace(...values) {
    const message = format(...values);
    // A stack has none of the library's frames.
    const lines = String(new Error().stack).split('\n');
    const frames = lines.filter((line) => line.startsWith('    at '));
    print(STDERR, [message ? `Trace: ${message}` : 'Trace', ...frames].join('\n'));
  },

  assert(condition, ...values) {
    if (condition) {
      return;
    }
    const heading = typeof values[0] === 'string' ? `: ${values.shift()}` : '';
    print(STDERR, format(`Assertion failed${heading}`, ...values));
  },

  groupEnd() {
    indent = indent.slice(GROUP_INDENT.length);
  },

  count(label = 'default') {
    const name = `${label}`;
    counts.set(name, (counts.get(name) ?? 0) + 1);
    print(STDOUT, `${name}: ${counts.get(name)}`);
  },

  countReset(label = 'default') {
    if (!counts.delete(`${label}`)) {
      printWarning(`Count for '${label}' does not exist`);
    }
  },

  time(label = 'default') {
    if (timerStarts.has(`${label}`)) {
      printWarning(`Label '${label}' already exists for console.time()`);
    } else {
      timerStarts.set(`${label}`, host.now());
    }
  },

  timeLog(label = 'default', ...values) {
    printElapsed('timeLog', `${label}`, values);
  },

  timeEnd(label = 'default') {
    printElapsed('timeEnd', `${label}`, []);
    timerStarts.delete(`${label}`);
  },

  // Only a debugger could tell a task from a plain call.
  createTask: () => ({ run: (action) => action() }),

  // Only a terminal can be cleared.
  clear() {},
};
