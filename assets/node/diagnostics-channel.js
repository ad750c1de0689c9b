// `diagnostics_channel`, as it is while nobody subscribes: publishing does nothing, and tracing a
// call only makes it. Subscribing is left to the stand-ins.

const { complete, completeModule } = require('common/names');

/** @type {Map<string | symbol, Channel>} */
const channels = new Map();

/** @param {Function} action @param {unknown} [context] @param {unknown} [self]
 * @param {unknown[]} args */
const trace = (action, context, self, ...args) => Reflect.apply(action, self, args);

class Channel {
  /** @param {string | symbol} name */
  constructor(name) {
    this.name = name;
    channels.set(name, this);
  }

  publish() {}

  /** @param {unknown} context @param {Function} action @param {unknown[]} rest */
  runStores(context, action, ...rest) {
    return trace(action, context, ...rest);
  }
}

/** @param {string | symbol} name */
const channel = (name) => channels.get(name) ?? new Channel(name);

/** @param {string | Record<string, Channel>} nameOrChannels */
function tracingChannel(nameOrChannels) {
  /** @type {Record<string, unknown>} */
  const tracing = { traceSync: trace, tracePromise: trace };
  tracing.traceCallback = (/** @type {Function} */ action, /** @type {unknown[]} */ ...rest) => (
    trace(action, ...rest.slice(1))
  );
  for (const event of ['start', 'end', 'asyncStart', 'asyncEnd', 'error']) {
    const isNamed = typeof nameOrChannels === 'string';
    tracing[event] = isNamed ? channel(`tracing:${nameOrChannels}:${event}`) : nameOrChannels[event];
  }
  return complete(tracing, 'TracingChannel.prototype');
}

module.exports = completeModule({ Channel, channel, tracingChannel }, 'diagnostics_channel');
