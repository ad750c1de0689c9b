// postMessage and MessageChannel. Each message is cloned at once, and delivered by a task.

const { MessageEvent } = require('common/event');
const { EventTarget, dispatch, defineHandlers, listenersOf } = require('common/event-target');
const { structuredClone } = require('common/structured-clone');
const { ORIGIN } = require('browser/window');

const states = new WeakMap();

function deliver(target, init) {
  const label = host.label('task', 'message', listenersOf(target, 'message')[0] ?? '');
  function fire() {
    if (!states.get(target)?.closed) {
      dispatch(target, new MessageEvent('message', init));
    }
  }
  host.post(label, fire, { carrier: true });
}

function contentOf(data, transfer) {
  const list = Array.isArray(transfer) ? transfer : (transfer?.transfer ?? []);
  const ports = list.filter((item) => states.has(item));
  const buffers = list.filter((item) => !states.has(item));
  return { data: structuredClone(data, { transfer: buffers }), ports };
}

function postMessage(data, target = '/', transfer = target) {
  const content = contentOf(data, transfer);
  const origin = typeof target === 'string' ? target : (target.targetOrigin ?? '/');
  if (['*', '/', ORIGIN].includes(origin)) {
    deliver(host.global, { ...content, origin: ORIGIN, source: host.global });
  }
}

class MessagePort extends EventTarget {
  postMessage(data, transfer) {
    const content = contentOf(data, transfer);
    const { other, closed } = states.get(this);
    if (closed) {
      return;
    }
    if (states.get(other).started) {
      deliver(other, content);
    } else {
      states.get(other).held.push(content);
    }
  }

  start() {
    const state = states.get(this);
    state.started = true;
    state.held.splice(0).forEach((content) => deliver(this, content));
  }

  close() {
    states.get(this).closed = true;
  }
}

// Setting onmessage starts a port; adding a listener does not.
defineHandlers(MessagePort.prototype, 'message messageerror');
const handler = Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage');
Object.defineProperty(MessagePort.prototype, 'onmessage', {
  ...handler,
  set(listener) {
    handler.set.call(this, listener);
    this.start();
  },
});

class MessageChannel {
  port1 = new MessagePort();
  port2 = new MessagePort();

  constructor() {
    states.set(this.port1, { other: this.port2, held: [] });
    states.set(this.port2, { other: this.port1, held: [] });
  }
}

module.exports = { postMessage, MessageChannel, MessagePort };
