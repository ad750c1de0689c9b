// MessageChannel in Node: messages arrive in the poll phase, and ports close in the close phase.

const { MessageEvent } = require('common/event');
const { EventTarget, defineHandlers, dispatch, LISTENERS_CHANGED, listenersOf, removeAll } =
  require('common/event-target');
const { structuredClone } = require('common/structured-clone');
const { addUnmodelled } = require('common/unmodelled');

const CLOSED = Symbol('closed');
const MOST_IN_ONE_POLL = 1000;
const states = new WeakMap();
let portsMade = 0;
let serving = null;

// Ports are served in the order of their making, each until it is empty or has had its share.
function isServedInThisPoll(state) {
  const reached = serving?.turn === host.turn() && state.number >= serving.number;
  return reached && serving.count < MOST_IN_ONE_POLL;
}

function noteLimit() {
  if (serving?.turn === host.turn() && serving.count === MOST_IN_ONE_POLL) {
    host.note('message-limit');
  }
}

// Node hands a port all of its messages in one poll, with a drain after each.
function deliver(port) {
  const state = states.get(port);
  while (state.inbox.length > state.scheduled && !state.closing) {
    const closes = state.inbox[state.scheduled] === CLOSED;
    // That the other end has gone matters only to a port that something listens on.
    if (!state.started && !(closes && listenersOf(port, 'close').length > 0)) {
      return;
    }
    state.scheduled++;
    const listener = closes ? undefined : listenersOf(port, 'message')[0];
    const label = host.label('event', closes ? 'port' : 'message', listener ?? 'other end gone');
    if (isServedInThisPoll(state)) {
      host.joinPoll(label, () => receive(port));
    } else {
      noteLimit();
      host.poll(label, () => receive(port), 0, false);
    }
  }
}

function receive(port) {
  const state = states.get(port);
  if (state.scheduled === 0) {
    return;
  }
  state.scheduled--;
  const count = serving?.turn === host.turn() ? serving.count + 1 : 1;
  serving = { turn: host.turn(), number: state.number, count };
  const data = state.inbox.shift();
  if (data === CLOSED) {
    port.close();
  } else {
    dispatch(port, new MessageEvent('message', { data }));
  }
}

function send(port, data) {
  const { other } = states.get(port);
  states.get(other).inbox.push(data);
  deliver(other);
}

class MessagePort extends EventTarget {
  #wrappers = new Map();

  postMessage(data) {
    const copy = structuredClone(data);
    if (!states.get(this).closing) {
      send(this, copy);
    }
  }

  start() {
    states.get(this).started = true;
    deliver(this);
  }

  close(callback) {
    const state = states.get(this);
    if (callback) {
      this.once('close', callback);
    }
    if (state.closing) {
      return;
    }
    send(this, CLOSED);
    state.closing = true;
    host.closeHandle(state.handle);
    const label = host.label('close', 'close', listenersOf(this, 'close')[0] ?? 'port');
    host.closing(label, () => {
      dispatch(this, new MessageEvent('close'));
      // Nothing more can come, so nothing should be shown as waiting for it.
      removeAll(this);
    });
  }

  ref() {
    states.get(this).handle?.ref();
  }

  unref() {
    states.get(this).handle?.unref();
  }

  on(type, listener, options) {
    const wrapper = (event) => listener.call(this, type === 'close' ? event : event.data);
    wrapper.shownAs = listener;
    this.#wrappers.set(listener, wrapper);
    this.addEventListener(type, wrapper, options);
    return this;
  }

  once(type, listener) {
    return this.on(type, listener, { once: true });
  }

  off(type, listener) {
    this.removeEventListener(type, this.#wrappers.get(listener));
    return this;
  }

  // A port keeps the loop alive for as long as something listens for its messages.
  [LISTENERS_CHANGED](type) {
    const state = states.get(this);
    if (type !== 'message' || state.closing) {
      deliver(this);
      return;
    }
    if (listenersOf(this, type).length === 0) {
      host.closeHandle(state.handle);
      state.handle = undefined;
    } else if (!state.handle) {
      state.handle = host.openHandle(host.label('handle', 'MessagePort', 'open'));
      this.start();
    }
  }
}

MessagePort.prototype.addListener = MessagePort.prototype.on;
MessagePort.prototype.removeListener = MessagePort.prototype.off;
defineHandlers(MessagePort.prototype, 'message messageerror');

class MessageChannel {
  port1 = new MessagePort();
  port2 = new MessagePort();

  constructor() {
    states.set(this.port1, { other: this.port2, inbox: [], scheduled: 0, number: ++portsMade });
    states.set(this.port2, { other: this.port1, inbox: [], scheduled: 0, number: ++portsMade });
  }
}

function receiveMessageOnPort(port) {
  const state = states.get(port);
  if (state.inbox.length === 0 || state.inbox[0] === CLOSED) {
    return undefined;
  }
  state.scheduled = Math.max(state.scheduled - 1, 0);
  return { message: state.inbox.shift() };
}

const workerThreads = addUnmodelled(
  { MessageChannel, MessagePort, receiveMessageOnPort, isMainThread: true, parentPort: null },
  'worker_threads',
  'Worker BroadcastChannel',
);

module.exports = { MessageChannel, MessagePort, workerThreads };
