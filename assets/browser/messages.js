// postMessage and MessageChannel. Each message is cloned at once, and delivered by a task.
// A port whose other end is in another thread has a number, `remote`; see common/ports.js.

const { Queue } = require('common/queue');
const { completeGlobals } = require('common/names');
const { MessageEvent } = require('common/event');
const { EventTarget, dispatch, handlerFor, LISTENERS_CHANGED } = require('common/event-target');
const ports = require('common/ports');
const { messageFrom, TRANSFER } = require('common/structured-clone');
const { eventLabel, postEventTask } = require('browser/event-tasks');
const { ORIGIN } = require('browser/global');

const states = new WeakMap();

function newState(other, held = new Queue()) {
  return { other, held, waiting: [], tasks: 0 };
}

function postTask(target, action, held = false) {
  return postEventTask(target, 'message', action, { work: 'task', held });
}

// `given` has the arguments of postMessage.
function postToThread(remote, sender, given) {
  const [data, transfer] = given;
  const failed = `Failed to execute 'postMessage' on '${sender[Symbol.toStringTag]}': `;
  if (given.length === 0) {
    throw new TypeError(`${failed}1 argument required, but only 0 present.`);
  }
  if (transfer != null && Object(transfer) !== transfer) {
    throw new TypeError(`${failed}Overload resolution failed.`);
  }
  ports.post(remote, sender, data, transfer);
}

function receiveFromThread(target, content) {
  dispatch(target, new MessageEvent('message', ports.unpack(content, portFrom)));
}

// What comes for a port that is closed is dropped, off the screen.
function listenToThread(port) {
  const { remote, started, closed } = states.get(port);
  const label = started ? eventLabel(port, 'message') : undefined;
  ports.listen(remote, [closed ? 0 : label, 0], (kind, content) => {
    if (kind === ports.DATA && !closed) {
      receiveFromThread(port, content);
    }
  });
}

// What is waiting for it goes first.
function giveNumber(port, remote) {
  const state = states.get(port);
  const waiting = state.held.toArray();
  Object.assign(state, { remote, other: undefined, held: new Queue() });
  waiting.forEach((each) => ports.post(ports.peerOf(remote), undefined, each.data, each.ports));
  wake(port);
}

function portFrom(remote) {
  const port = new MessagePort();
  states.set(port, newState());
  giveNumber(port, remote);
  return port;
}

// Chromium gives a resting port one task. Only as that ends does each further message get one.
// Until then, the message is shown waiting.
function wake(port) {
  const state = states.get(port);
  if (state.remote) {
    listenToThread(port);
  }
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
  if (content && !state.closed) {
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
  postMessage(...given) {
    const { other, closed, remote } = states.get(this);
    if (remote && !closed) {
      postToThread(remote, this, given);
      return;
    }
    const content = messageFrom(this, ...given);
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
    wake(this);
  }

  [LISTENERS_CHANGED]() {
    wake(this);
  }

  // The heir gets the messages that are waiting, and has yet to be started.
  [TRANSFER]() {
    const state = states.get(this);
    const heir = new MessagePort();
    function move() {
      const { other, held, remote } = state;
      states.set(heir, { ...newState(other, held), remote });
      Object.assign(state, { held: new Queue(), remote: undefined, closed: true });
      if (other) {
        states.get(other).other = heir;
      }
      wake(heir);
    }
    return state.closed ? undefined : { heir, move };
  }

  [ports.LEAVE]() {
    return ports.leave(this, states.get(this), giveNumber);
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

module.exports = completeGlobals({
  postMessage, MessageChannel, MessagePort, postToThread, receiveFromThread,
});
