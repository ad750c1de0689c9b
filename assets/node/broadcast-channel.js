// BroadcastChannel in Node. Each has a port, to which all others of its name send, in any thread.

const { MessageEvent } = require('common/event');
const { EventTarget, dispatch, listenersOf, LISTENERS_CHANGED } = require('common/event-target');
const { completeGlobals } = require('common/names');
const { DOMException } = require('common/dom-exception');
const ports = require('common/ports');

/** @type {Map<number, string>} The name of each port. One that has closed drops what it is sent. */
const names = new Map();

class BroadcastChannel extends EventTarget {
  #name;
  #port = host.newChannel();
  /** @type {Handle | undefined} */
  #handle = host.openHandle(host.label('handle', 'BroadcastChannel', 'open'));

  /** @param {unknown} name */
  constructor(name) {
    super();
    this.#name = String(name);
    names.set(this.#port, this.#name);
    host.share('broadcasts', String(this.#port), this.#name);
    this[LISTENERS_CHANGED]();
  }

  get name() {
    return this.#name;
  }

  [LISTENERS_CHANGED]() {
    const label = host.label('event', 'message', listenersOf(this, 'message')[0] ?? 'unheard');
    ports.listen(this.#port, this.#handle ? [label] : [], this.#receive.bind(this));
  }

  /** @param {number} kind @param {unknown} content */
  #receive(kind, content) {
    dispatch(this, new MessageEvent('message', ports.unpack(content, Object)));
  }

  /** @param {unknown} message */
  postMessage(message) {
    if (!this.#handle) {
      throw new DOMException('BroadcastChannel is closed.', 'InvalidStateError');
    }
    const packed = ports.pack(undefined, message);
    host.sharedNews('broadcasts').forEach(([port, name]) => names.set(Number(port), name));
    for (const [port, name] of names) {
      if (name === this.#name && port !== this.#port) {
        host.sendMessage(ports.peerOf(port), ports.DATA, packed, message);
      }
    }
  }

  close() {
    host.closeHandle(this.#handle);
    this.#handle = undefined;
    ports.close(this.#port);
    this[LISTENERS_CHANGED]();
  }

  ref() {
    this.#handle?.ref();
    return this;
  }

  unref() {
    this.#handle?.unref();
    return this;
  }
}

module.exports = completeGlobals({ BroadcastChannel });
