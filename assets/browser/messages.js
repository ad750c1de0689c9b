// postMessage and MessageChannel. Each message is cloned at once, and delivered by a task.

const { Queue } = require('common/queue');
const { completeGlobals } = require('common/names');
const { MessageEvent } = require('common/event');
const { EventTarget, dispatch, handlerFor } = require('common/event-target');
const { messageFrom, TRANSFER } = require('common/structured-clone');
const { postEventTask } = require('browser/event-tasks');
const { ORIGIN } = require('browser/window');

const states = new WeakMap();

function newState(other, held = new Queue()) {
  return { other, held, waiting: [], tasks: 0 };
}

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

function postMessage(data, target = '/', transfer = target) {
  const content = messageFrom(host.global, data, transfer);
  const origin = typeof target === 'string' ? target : (target.targetOrigin ?? '/');
  if (['*', '/', ORIGIN].includes(origin)) {
    const init = { ...content, origin: ORIGIN, source: host.global };
    postTask(host.global, () => dispatch(host.global, new MessageEvent('message', init)));
  }
}

class MessagePort extends EventTarget {
  postMessage(data, transfer) {
    const content = messageFrom(this, data, transfer);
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

  // The heir gets the messages that are waiting, and has yet to be started.
  [TRANSFER]() {
    const state = states.get(this);
    const heir = new MessagePort();
    function move() {
      states.set(heir, newState(state.other, state.held));
      state.held = new Queue();
      states.get(state.other).other = heir;
      state.closed = true;
    }
    return state.closed ? undefined : { heir, move };
  }
}

// Setting onmessage starts a port; adding a listener does not.
const handler = handlerFor('message');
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
    states.set(this.port1, newState(this.port2));
    states.set(this.port2, newState(this.port1));
  }
}

module.exports = completeGlobals({ postMessage, MessageChannel, MessagePort });
