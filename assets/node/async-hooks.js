// AsyncLocalStorage and AsyncResource. The context is a Map from each storage to its store. A new
// store makes a new Map, so a callback that was set up under the old one can simply keep that.

const { requireFunction, requireType } = require('common/errors');
const { completeModule } = require('common/names');

/** @typedef {Map<object, unknown> | undefined} Context */

/** @type {WeakMap<object, { defaultValue: unknown, name: string }>} Of each storage. */
const settings = new WeakMap();
host.showStoresIn(settings);

/** @param {Context} context @param {Function} action @param {unknown} self
 * @param {unknown[]} args */
function callIn(context, action, self, args) {
  const outer = host.context();
  host.setContext(context);
  try {
    return Reflect.apply(action, self, args);
  } finally {
    host.setContext(outer);
  }
}

class AsyncResource {
  /** @type {Context} */
  #context = host.context();

  /** @param {string} type */
  constructor(type) {
    requireType(type, 'type', 'string');
  }

  /** @param {Function} action @param {unknown} self @param {unknown[]} args */
  runInAsyncScope(action, self, ...args) {
    return callIn(this.#context, action, self, args);
  }

  emitDestroy() {
    return this;
  }

  /** @param {Function} action @param {unknown} [self] */
  bind(action, self) {
    requireFunction(action, 'fn');
    const resource = this;
    /** @this {unknown} @param {unknown[]} args */
    function bound(...args) {
      return resource.runInAsyncScope(action, self === undefined ? this : self, ...args);
    }
    return Object.defineProperty(bound, 'length', { value: action.length });
  }

  /** @param {Function} action @param {string} [type] @param {unknown} [self] */
  static bind(action, type, self) {
    return new AsyncResource(type || 'bound-anonymous-fn').bind(action, self);
  }
}

class AsyncLocalStorage {
  /** @param {{ defaultValue?: unknown, name?: unknown }} options */
  constructor(options = {}) {
    requireType(options, 'options', 'object');
    const { defaultValue, name = '' } = options;
    settings.set(this, { defaultValue, name: String(name) });
  }

  get name() {
    return settings.get(this)?.name;
  }

  getStore() {
    const context = host.context();
    return context?.has(this) ? context.get(this) : settings.get(this)?.defaultValue;
  }

  /** Only this storage is put back: what `enterWith` has done to another one stays.
   * @param {unknown} store @param {Function} action @param {unknown[]} args */
  run(store, action, ...args) {
    const outer = this.getStore();
    if (Object.is(outer, store)) {
      return Reflect.apply(action, null, args);
    }
    this.enterWith(store);
    try {
      return Reflect.apply(action, null, args);
    } finally {
      this.enterWith(outer);
    }
  }

  /** @param {Function} action @param {unknown[]} args */
  exit(action, ...args) {
    return this.run(undefined, action, ...args);
  }

  /** @param {unknown} store */
  enterWith(store) {
    host.setContext(new Map(host.context()).set(this, store));
  }

  /** This one change is made in place, and so reaches the callbacks that share the context. */
  disable() {
    host.context()?.delete(this);
  }

  /** @param {Function} action */
  static bind(action) {
    requireFunction(action, 'fn');
    return AsyncResource.bind(action);
  }

  static snapshot() {
    const context = host.context();
    return (/** @type {Function} */ action, /** @type {unknown[]} */ ...args) => (
      callIn(context, action, undefined, args)
    );
  }
}

module.exports = completeModule({ AsyncLocalStorage, AsyncResource }, 'async_hooks');
