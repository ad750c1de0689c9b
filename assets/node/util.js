// The `util` module.

const { coded, nameError, invalidType, requireFunction } = require('common/errors');
const { format, formatWithOptions } = require('common/format');
const { inspect } = require('common/inspect');
const { completeModule } = require('common/names');
const { addLazyMembers } = require('node/lazy-members');

const CUSTOM = Symbol.for('nodejs.util.promisify.custom');

function promisify(original) {
  requireFunction(original, 'original');
  const timer = ['setTimeout', 'setImmediate'].find((name) => host[name] === original);
  const custom = timer ? require('node/timers-promises')[timer] : original[CUSTOM];
  if (custom) {
    requireFunction(custom, 'util.promisify.custom');
    return custom;
  }
  function promisified(...args) {
    return new Promise((resolve, reject) => {
      original.call(this, ...args, function settlePromise(error, value) {
        return error ? reject(error) : resolve(value);
      });
    });
  }
  Object.defineProperty(promisified, CUSTOM, { value: promisified, configurable: true });
  return Object.defineProperty(promisified, 'name', { value: original.name });
}
promisify.custom = CUSTOM;

// A callback could not tell a falsy reason from success.
function truthyReason(reason) {
  if (reason) {
    return reason;
  }
  const error = coded(Error, 'ERR_FALSY_VALUE_REJECTION', 'Promise was rejected with falsy value');
  return Object.assign(error, { reason });
}

// The callback runs in a tick, so that what it throws is not taken for a rejection.
function callbackify(original) {
  requireFunction(original, 'original');
  return function callbackified(...args) {
    const callback = args.pop();
    requireFunction(callback, 'last argument');
    const passOutcome = (...outcome) => callback.apply(this, outcome);
    const onFulfilled = (value) => host.nextTick(passOutcome, null, value);
    const onRejected = (reason) => host.nextTick(passOutcome, truthyReason(reason));
    original.apply(this, args).then(onFulfilled, onRejected);
  };
}

function inherits(Child, Parent) {
  requireFunction(Child, 'ctor');
  if (Parent?.prototype === undefined) {
    throw invalidType('superCtor', 'of type function', Parent);
  }
  Object.defineProperty(Child, 'super_', { value: Parent, writable: true, configurable: true });
  Object.setPrototypeOf(Child.prototype, Parent.prototype);
}

function deprecate(original, message, code) {
  let warned = false;
  function deprecated(...args) {
    if (!warned) {
      warned = true;
      const warning = nameError(new Error(message), 'DeprecationWarning');
      require('node/process').process.emitWarning(Object.assign(warning, code && { code }));
    }
    return new.target ? Reflect.construct(original, args, new.target) : original.apply(this, args);
  }
  deprecated.prototype = original.prototype;
  return deprecated;
}

async function aborted(signal) {
  return signal.aborted ? Promise.resolve() : new Promise((resolve) => {
    signal.addEventListener('abort', () => resolve(), { once: true });
  });
}

const util = {
  promisify,
  callbackify,
  inspect,
  format,
  formatWithOptions,
  inherits,
  deprecate,
  aborted,
  isArray: Array.isArray,
  // NODE_DEBUG is never set, so there is never anything to print.
  debuglog: () => Object.assign(() => {}, { enabled: false }),
};

addLazyMembers(util, 'node:util', {
  types: () => require('node/util-types'),
  TextEncoder: () => require('common/encoding').TextEncoder,
  TextDecoder: () => require('common/encoding').TextDecoder,
  isDeepStrictEqual: () => require('node/deep-equal').isDeepStrictEqual,
  parseArgs: () => require('node/parse-args').parseArgs,
  styleText: () => require('node/escapes').styleText,
  stripVTControlCharacters: () => require('node/escapes').stripVTControlCharacters,
  getCallSites: () => require('common/call-sites').getCallSites,
});

module.exports = completeModule(util, 'util');
