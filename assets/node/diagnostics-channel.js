// `diagnostics_channel`, as it is while nobody subscribes: publishing does nothing, and tracing a
// call only makes it. Subscribing is left to the stand-ins.

const { complete, completeModule } = require('common/names');

/** @type {Map<string | symbol, Channel>} */
const channels = new Map();

/** @param {Function} action @param {unknown} [context] @param {unknown} [self]
 * @param {unknown[]} args */
const trace = (action, context, self, ...args) => Reflect.apply(action, self, args);

/** @param {Function} action @param {number} position @param {unknown[]} rest */
const traceCallback = (action, position, ...rest) => trace(action, ...rest);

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

/** @param {string | Record<string, Channel>} given a name, or the channels themselves */
function tracingChannel(given) {
  /** @type {Record<string, unknown>} */
  const tracing = { traceSync: trace, tracePromise: trace, traceCallback };
  for (const name of ['start', 'end', 'asyncStart', 'asyncEnd', 'error']) {
    tracing[name] = typeof given === 'string' ? channel(`tracing:${given}:${name}`) : given[name];
  }
  return complete(tracing, 'TracingChannel.prototype');
}

module.exports = completeModule({ Channel, channel, tracingChannel }, 'diagnostics_channel');
