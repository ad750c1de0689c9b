// EventEmitter. It is a function, not a class, because older programs call it to inherit from it.

const { complete } = require('common/names');
const { findNearby, removeAt } = require('common/nearby');

const errors = () => require('common/errors');
const errorMonitor = Symbol('events.errorMonitor');
// An emitter may list under this the events whose cause this one cannot even see.
const NEVER_EMITTED = Symbol.for('loopscope.neverEmitted');
// An emitter of the library's may have this method: (name).
const LISTENERS_CHANGED = Symbol.for('loopscope.listenersChanged');
const tables = new WeakMap();
const capturing = new WeakSet();
// How many places each function has in all the lists, itself or in a wrapper.
const uses = new WeakMap();
let defaultMaxListeners = 10;
host.showListenersIn(tables);

function EventEmitter(options) {
  if (options?.captureRejections || EventEmitter.captureRejections) {
    capturing.add(this);
  }
}

// Loaded on demand, because this file is compiled for every program that uses `process`.
function promises() {
  return require('node/events/promises');
}

function tableOf(emitter) {
  if (!tables.has(emitter)) {
    tables.set(emitter, new Map());
  }
  return tables.get(emitter);
}

function listOf(emitter, name) {
  return tables.get(emitter)?.get(name) ?? [];
}

function countUse(listener, change) {
  for (const each of [listener, listener.listener]) {
    if (typeof each === 'function') {
      uses.set(each, (uses.get(each) ?? 0) + change);
    }
  }
}

const standsFor = (listener) => (each) => each === listener || each.listener === listener;

// Of several, the last. One that has a single place may be looked for in any order.
function placeOf(list, listener) {
  const count = uses.get(listener);
  if (count === 0) {
    return -1;
  }
  const isIt = standsFor(listener);
  return count === 1 ? findNearby(list, isIt) : list.findLastIndex(isIt);
}

function add(emitter, name, listener, first) {
  errors().requireFunction(listener, 'listener');
  if (emitter[NEVER_EMITTED]?.includes(name)) {
    host.notModelled(`the ${name} event`);
  }
  if (listOf(emitter, 'newListener').length > 0) {
    emitter.emit('newListener', name, listener.listener ?? listener);
  }
  host.listens(emitter, name, listener);
  const list = listOf(emitter, name);
  const count = first ? list.unshift(listener) : list.push(listener);
  tableOf(emitter).set(name, list);
  countUse(listener, 1);
  emitter[LISTENERS_CHANGED]?.(name);
  const most = EventEmitter.prototype.getMaxListeners.call(emitter);
  if (most > 0 && count > most) {
    require('node/warnings').warnOfListeners(emitter, name, count);
  }
  return emitter;
}

function firingOnce(emitter, name, listener) {
  errors().requireFunction(listener, 'listener');
  let fired = false;
  function once(...args) {
    if (fired) {
      return undefined;
    }
    fired = true;
    emitter.removeListener(name, once);
    return listener.apply(emitter, args);
  }
  once.listener = listener;
  return once;
}

function unhandledError(value) {
  if (value instanceof Error) {
    return value;
  }
  const { inspect } = require('common/inspect');
  // Its own way of showing itself may fail.
  const shown = require('common/attempt').attempt(() => inspect(value), value);
  const error = errors().coded(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${shown})`);
  return Object.assign(error, { context: value });
}

function checkedLimit(count, name) {
  errors().requireType(count, name, 'number');
  if (!(count >= 0)) {
    throw errors().outOfRange(name, '>= 0', count);
  }
  return count;
}

// Node's helpers take an EventTarget too.
function requireEmitter(emitter, method) {
  if (typeof emitter?.[method] === 'function') {
    return emitter;
  }
  if (typeof emitter?.addEventListener === 'function') {
    host.notModelled(`events.${method} with an EventTarget`);
  }
  throw errors().invalidType('emitter', 'an instance of EventEmitter or EventTarget', emitter);
}

Object.assign(EventEmitter.prototype, {
  addListener(name, listener) {
    return add(this, name, listener, false);
  },
  prependListener(name, listener) {
    return add(this, name, listener, true);
  },
  once(name, listener) {
    return this.on(name, firingOnce(this, name, listener));
  },
  prependOnceListener(name, listener) {
    return this.prependListener(name, firingOnce(this, name, listener));
  },
  removeListener(name, listener) {
    errors().requireFunction(listener, 'listener');
    const list = listOf(this, name);
    const index = placeOf(list, listener);
    if (index >= 0) {
      const removed = removeAt(list, index);
      countUse(removed, -1);
      if (list.length === 0) {
        host.dismiss(this, name);
      }
      this[LISTENERS_CHANGED]?.(name);
      if (listOf(this, 'removeListener').length > 0) {
        this.emit('removeListener', name, removed.listener ?? listener);
      }
    }
    return this;
  },
  // Those who listen for removals go last, so that they hear of the others.
  removeAllListeners(...names) {
    const others = () => this.eventNames().filter((name) => name !== 'removeListener');
    for (const each of names.length > 0 ? [names[0]] : [...others(), 'removeListener']) {
      listOf(this, each).toReversed().forEach((listener) => this.removeListener(each, listener));
    }
    return this;
  },
  emit(name, ...args) {
    if (name === 'error' && listOf(this, errorMonitor).length > 0) {
      this.emit(errorMonitor, ...args);
    }
    // A copy, as listeners that come or go from now on make no difference to this emit.
    const list = listOf(this, name).slice();
    if (name === 'error' && list.length === 0) {
      throw unhandledError(args[0]);
    }
    host.emitted(this, name, list.length > 0);
    for (const listener of list) {
      const result = listener.apply(this, args);
      if (result && capturing.has(this)) {
        promises().captureRejection(this, result, name, args);
      }
    }
    return list.length > 0;
  },
  listeners(name) {
    return listOf(this, name).map((listener) => listener.listener ?? listener);
  },
  rawListeners(name) {
    return [...listOf(this, name)];
  },
  listenerCount(name, listener) {
    const list = listOf(this, name);
    return listener == null ? list.length : list.filter(standsFor(listener)).length;
  },
  eventNames() {
    const names = [...tableOf(this).keys()].filter((name) => listOf(this, name).length > 0);
    return Reflect.ownKeys(Object.fromEntries(names.map((name) => [name])));
  },
  setMaxListeners(count) {
    this._maxListeners = checkedLimit(count, 'setMaxListeners');
    return this;
  },
  getMaxListeners() {
    return this._maxListeners ?? defaultMaxListeners;
  },
});

EventEmitter.prototype.on = EventEmitter.prototype.addListener;
EventEmitter.prototype.off = EventEmitter.prototype.removeListener;

Object.assign(EventEmitter, {
  EventEmitter,
  errorMonitor,
  captureRejections: false,
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  once: (source, name, options) => promises().once(source, name, options),
  on: (source, name, options) => promises().on(source, name, options),
  listenerCount: (emitter, name) => emitter.listenerCount(name),
  getEventListeners(emitter, name) {
    if (typeof emitter?.addEventListener === 'function') {
      return require('common/event-target').listenersOf(emitter, name);
    }
    return requireEmitter(emitter, 'listeners').listeners(name);
  },
  getMaxListeners: (emitter) => requireEmitter(emitter, 'getMaxListeners').getMaxListeners(),
  setMaxListeners(count = defaultMaxListeners, ...emitters) {
    checkedLimit(count, 'setMaxListeners');
    defaultMaxListeners = emitters.length > 0 ? defaultMaxListeners : count;
    emitters.forEach((each) => requireEmitter(each, 'setMaxListeners').setMaxListeners(count));
  },
});

Object.defineProperty(EventEmitter, 'defaultMaxListeners', {
  enumerable: true,
  get: () => defaultMaxListeners,
  set(count) {
    defaultMaxListeners = checkedLimit(count, 'defaultMaxListeners');
  },
});

// The class itself is completed when a program asks for it, and not for every use of `process`.
complete(EventEmitter.prototype, 'node:events.prototype');

module.exports = EventEmitter;
