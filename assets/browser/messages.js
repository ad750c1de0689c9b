// postMessage and MessageChannel. Each message is cloned at once, and delivered by a task.

const { MessageEvent } = require('common/event');
const { EventTarget, dispatch, defineHandlers } = require('common/event-target');
const { structuredClone } = require('common/structured-clone');
const { postEventTask } = require('browser/event-tasks');
const { ORIGIN } = require('browser/window');

const states = new WeakMap();

function postTask(target, action, held = false) {
  return postEventTask(target, 'message', action, { work: 'task', held });
}

// Chromium gives a resting port one task. Only as that ends does each further message get one.
// Until then, the message is shown waiting.
function wake(port) {
  const state = states.get(port);
  while (state.started && state.tasks + state.waiting.length < state.held.length) {
    const mustWait = state.delivering || state.tasks > 0;
    const id = postTask(port, () => deliverNext(port), mustWait);
    if (mustWait) {
      state.waiting.push(id);
    } else {
      state.tasks++;
    }
  }
}

function deliverNext(port) {
  const state = states.get(port);
  const content = state.held.shift();
  state.tasks--;
  state.delivering = true;
  if (!state.closed) {
    dispatch(port, new MessageEvent('message', content));
  }
  state.delivering = false;
  state.tasks += state.waiting.length;
  state.waiting.splice(0).forEach((id) => host.release(id));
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
    const init = { ...content, origin: ORIGIN, source: host.global };
    postTask(host.global, () => dispatch(host.global, new MessageEvent('message', init)));
  }
}

class MessagePort extends EventTarget {
  postMessage(data, transfer) {
    const content = contentOf(data, transfer);
    const { other, closed } = states.get(this);
    if (!closed) {
      states.get(other).held.push(content);
      wake(other);
    }
  }

  start() {
    states.get(this).started = true;
    wake(this);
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
    states.set(this.port1, { other: this.port2, held: [], waiting: [], tasks: 0 });
    states.set(this.port2, { other: this.port1, held: [], waiting: [], tasks: 0 });
  }
}

module.exports = { postMessage, MessageChannel, MessagePort };
