// The warnings that Node itself gives. Each costs a tick, and reaches process.on('warning').

const { nameError } = require('common/errors');

const MOST_DELAY = 2 ** 31 - 1;
const givenOnce = new Set();
const warnedEvents = new WeakMap();

function warn(message, name) {
  require('node/process').process.emitWarning(message, name);
}

function warnOfDelay(delay) {
  const outcome = 'Timeout duration was set to 1.';
  if (delay > MOST_DELAY) {
    const fault = `${delay} does not fit into a 32-bit signed integer.`;
    warn(`${fault}\n${outcome}`, 'TimeoutOverflowWarning');
    return;
  }
  const name = delay < 0 ? 'TimeoutNegativeWarning' : 'TimeoutNaNWarning';
  if (!host.profile.oldWording && !givenOnce.has(name)) {
    givenOnce.add(name);
    warn(`${delay} is ${delay < 0 ? 'a negative' : 'not a'} number.\n${outcome}`, name);
  }
}

function warnOfListeners(emitter, type, count) {
  const warned = warnedEvents.get(emitter) ?? new Set();
  if (warned.has(type)) {
    return;
  }
  warnedEvents.set(emitter, warned.add(type));
  const message = [
    'Possible EventEmitter memory leak detected.',
    `${count} ${String(type)} listeners added to [${emitter.constructor.name}].`,
    `MaxListeners is ${emitter.getMaxListeners()}. Use emitter.setMaxListeners() to increase limit`,
  ].join(' ');
  const warning = nameError(new Error(message), 'MaxListenersExceededWarning');
  warn(Object.assign(warning, { emitter, type, count }));
}

module.exports = { warnOfDelay, warnOfListeners };
