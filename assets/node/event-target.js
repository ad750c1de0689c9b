// An EventTarget that also answers to an emitter's methods, as Node's ports do. A listener that is
// added in that way gets the event's value, and not the event.

const { CustomEvent, MessageEvent } = require('common/event');
const { EventTarget, countListeners, dispatch, removeAll, typesHeard } =
  require('common/event-target');

/** @type {WeakMap<Function, Function>} One for each listener, so that it is never added twice. */
const wrappers = new WeakMap();

/** @param {Function} listener */
function wrapperOf(listener) {
  /** @this {unknown} @param {any} event */
  function passValue(event) {
    if (event.type === 'close') {
      return listener.call(this, event);
    }
    return listener.call(this, event instanceof MessageEvent ? event.data : event.detail);
  }
  require('common/errors').requireFunction(listener, 'listener');
  if (!wrappers.has(listener)) {
    wrappers.set(listener, Object.assign(passValue, { shownAs: listener }));
  }
  return wrappers.get(listener);
}

class NodeEventTarget extends EventTarget {
  /** @param {string} type @param {Function} listener */
  on(type, listener) {
    this.addEventListener(type, wrapperOf(listener));
    return this;
  }

  /** @param {string} type @param {Function} listener */
  addListener(type, listener) {
    return this.on(type, listener);
  }

  /** @param {string} type @param {Function} listener */
  once(type, listener) {
    this.addEventListener(type, wrapperOf(listener), { once: true });
    return this;
  }

  /** @param {string} type @param {Function} listener */
  off(type, listener) {
    this.removeEventListener(type, wrapperOf(listener));
    this.removeEventListener(type, listener);
    return this;
  }

  /** @param {string} type @param {Function} listener */
  removeListener(type, listener) {
    return this.off(type, listener);
  }

  /** @param {string} [type] */
  removeAllListeners(type) {
    removeAll(this, type === undefined ? undefined : [type]);
    return this;
  }

  /** @param {string} type @param {unknown} value */
  emit(type, value) {
    const isHeard = this.listenerCount(type) > 0;
    const Class = /^message(error)?$/.test(type) ? MessageEvent : CustomEvent;
    dispatch(this, new Class(type, { data: value, detail: value }));
    return isHeard;
  }

  /** @param {string} type */
  listenerCount(type) {
    return countListeners(this, type);
  }

  eventNames() {
    return typesHeard(this);
  }
}

module.exports = { NodeEventTarget };
