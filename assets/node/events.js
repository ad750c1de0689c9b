// EventEmitter. It is a function, not a class, because older programs call it to inherit from it.

const { requireFunction, coded } = require('common/errors');
const { addUnmodelled } = require('common/unmodelled');

const DEFAULT_MAX_LISTENERS = 10;
const errorMonitor = Symbol('events.errorMonitor');
const tables = new WeakMap();
const capturing = new WeakSet();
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

// Lists are replaced, never changed, so an emit in progress keeps the one that it began with.
function listOf(emitter, name) {
  return tables.get(emitter)?.get(name) ?? [];
}

function add(emitter, name, listener, first) {
  requireFunction(listener, 'listener');
  if (listOf(emitter, 'newListener').length > 0) {
    emitter.emit('newListener', name, listener.listener ?? listener);
  }
  const others = listOf(emitter, name);
  tableOf(emitter).set(name, first ? [listener, ...others] : [...others, listener]);
  const most = EventEmitter.prototype.getMaxListeners.call(emitter);
  if (most > 0 && others.length >= most) {
    require('node/warnings').warnOfListeners(emitter, name, others.length + 1);
  }
  return emitter;
}

function firingOnce(emitter, name, listener) {
  requireFunction(listener, 'listener');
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
  const shown = require('common/inspect').inspect(value);
  return coded(Error, 'ERR_UNHANDLED_ERROR', `Unhandled error. (${shown})`);
}

Object.assign(EventEmitter.prototype, {
  on(name, listener) {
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
    const list = listOf(this, name);
    const index = list.findLastIndex((each) => each === listener || each.listener === listener);
    if (index >= 0) {
      tableOf(this).set(name, list.toSpliced(index, 1));
      if (listOf(this, 'removeListener').length > 0) {
        this.emit('removeListener', name, list[index].listener ?? listener);
      }
    }
    return this;
  },
  removeAllListeners(name) {
    for (const each of name === undefined ? this.eventNames() : [name]) {
      listOf(this, each).toReversed().forEach((listener) => this.removeListener(each, listener));
    }
    return this;
  },
  emit(name, ...args) {
    if (name === 'error' && listOf(this, errorMonitor).length > 0) {
      this.emit(errorMonitor, ...args);
    }
    const list = listOf(this, name);
    if (name === 'error' && list.length === 0) {
      throw unhandledError(args[0]);
    }
    if (list.length === 0) {
      host.unheard(name);
    }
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
    return this.listeners(name).filter((each) => each === (listener ?? each)).length;
  },
  eventNames() {
    const names = [...tableOf(this).keys()].filter((name) => listOf(this, name).length > 0);
    return Reflect.ownKeys(Object.fromEntries(names.map((name) => [name])));
  },
  setMaxListeners(count) {
    this._maxListeners = count;
    return this;
  },
  getMaxListeners() {
    return this._maxListeners ?? EventEmitter.defaultMaxListeners;
  },
});

EventEmitter.prototype.addListener = EventEmitter.prototype.on;
EventEmitter.prototype.off = EventEmitter.prototype.removeListener;

Object.assign(EventEmitter, {
  EventEmitter,
  defaultMaxListeners: DEFAULT_MAX_LISTENERS,
  errorMonitor,
  captureRejections: false,
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  once: (source, name, options) => promises().once(source, name, options),
  on: (source, name, options) => promises().on(source, name, options),
  listenerCount: (emitter, name) => emitter.listenerCount(name),
  getEventListeners(emitter, name) {
    return emitter.listeners?.(name) ?? host.notModelled('events.getEventListeners(EventTarget)');
  },
});

addUnmodelled(EventEmitter, 'events', `
  addAbortListener getMaxListeners setMaxListeners EventEmitterAsyncResource init`);

module.exports = EventEmitter;
