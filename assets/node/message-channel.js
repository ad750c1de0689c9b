// MessageChannel in Node: messages arrive in the poll phase, and ports close in the close phase.
// A port whose other end is in another thread has a number, and no inbox; see common/ports.js.

const { Queue } = require('common/queue');
const { coded } = require('common/errors');
const { MessageEvent } = require('common/event');
const { countListeners, dispatch, LISTENERS_CHANGED, listenersOf, removeAll } =
  require('common/event-target');
const { completeGlobals } = require('common/names');
const ports = require('common/ports');
const { messageFrom, TRANSFER } = require('common/structured-clone');
const { NodeEventTarget } = require('node/event-target');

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

// That the other end has gone is news even to a port that has not been started.
function hears(port, closes) {
  const { started, closing } = states.get(port);
  return !closing && (started || (closes && countListeners(port, 'close') > 0));
}

function labelFor(port, closes) {
  const listener = closes ? undefined : listenersOf(port, 'message')[0];
  return host.label('event', closes ? 'port' : 'message', listener ?? 'other end gone');
}

function listenToThread(port) {
  const labelOf = (closes) => (hears(port, closes) ? labelFor(port, closes) : undefined);
  ports.listen(states.get(port).remote, [labelOf(false), labelOf(true)], (kind, content) => {
    host.setContext(states.get(port).context);
    handle(port, kind === ports.CLOSES ? CLOSED : ports.unpack(content, portFrom));
  });
}

function handle(port, message) {
  if (message === CLOSED) {
    port.close();
  } else {
    dispatch(port, new MessageEvent('message', message));
  }
}

// Node hands a port all of its messages in one poll, with a drain after each.
function deliver(port) {
  const state = states.get(port);
  if (state.remote) {
    listenToThread(port);
  }
  while (state.inbox.length > state.wakeUps.length && !state.closing) {
    const closes = state.inbox.at(state.wakeUps.length) === CLOSED;
    if (!hears(port, closes)) {
      return;
    }
    const label = labelFor(port, closes);
    if (state.holdsLoop && isServedInThisPoll(state)) {
      state.wakeUps.push(host.joinPoll(label, () => receive(port)));
    } else {
      noteLimit();
      const wakeUp = host.poll(label, () => receive(port), 0, false);
      state.wakeUps.push(state.holdsLoop ? wakeUp : wakeUp.unref());
    }
  }
}

// A message stays in the inbox if its listener has gone meanwhile.
function receive(port) {
  const state = states.get(port);
  host.setContext(state.context);
  state.wakeUps.shift();
  if (state.inbox.length === 0 || !(state.started || state.inbox.at(0) === CLOSED)) {
    return;
  }
  const count = serving?.turn === host.turn() ? serving.count + 1 : 1;
  serving = { turn: host.turn(), number: state.number, count };
  handle(port, state.inbox.shift());
}

function sendToThread(from, message) {
  if (message === CLOSED) {
    ports.close(from);
  } else {
    ports.post(from, undefined, message.data, message.ports);
  }
}

// What is waiting for it goes first.
function giveNumber(port, remote) {
  const state = states.get(port);
  const waiting = state.inbox.toArray();
  Object.assign(state, { remote, other: undefined, inbox: new Queue() });
  waiting.forEach((message) => sendToThread(ports.peerOf(remote), message));
  deliver(port);
}

function send(from, message) {
  const { other, remote } = states.get(from);
  if (remote) {
    sendToThread(remote, message);
  } else if (other) {
    states.get(other).inbox.push(message);
    deliver(other);
  }
}

// It is shown waiting while it listens, or holds the loop for some other reason.
function setHolding(port, holdsLoop) {
  const state = states.get(port);
  state.holdsLoop = holdsLoop && !state.closing;
  if (state.closing || !(holdsLoop || countListeners(port, 'message') > 0)) {
    host.closeHandle(state.handle);
    state.handle = undefined;
  } else {
    state.handle ??= host.openHandle(host.label('handle', 'MessagePort', 'open'));
  }
  const holders = [state.handle, ...state.wakeUps.toArray()];
  holders.forEach((each) => each?.[state.holdsLoop ? 'ref' : 'unref']());
}

function isIterable(value) {
  return Object(value) === value && typeof value[Symbol.iterator] === 'function';
}

function checkTransferList(given) {
  const isOptions = Object(given) === given
    && (given.transfer === undefined || isIterable(given.transfer));
  if (given != null && !isIterable(given) && !isOptions) {
    const name = Object(given) === given ? 'options.transfer' : 'transferList';
    throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', `Optional ${name} argument must be an iterable`);
  }
}

class MessagePort extends NodeEventTarget {
  constructor() {
    super();
    throw coded(TypeError, 'ERR_CONSTRUCT_CALL_INVALID', 'Illegal constructor');
  }

  postMessage(data, transfer) {
    checkTransferList(transfer);
    const { other, closing, remote } = states.get(this);
    if (remote && !closing) {
      ports.post(remote, this, data, transfer);
      return;
    }
    const message = messageFrom(this, data, transfer);
    if (message.ports.includes(other)) {
      const lost = 'The target port was posted to itself, and the communication channel was lost';
      require('node/process').process.emitWarning(lost);
      other.close();
    } else if (!closing) {
      send(this, message);
    }
  }

  start() {
    states.get(this).started = true;
    deliver(this);
  }

  close(callback) {
    const state = states.get(this);
    if (typeof callback === 'function') {
      this.once('close', callback);
    }
    if (state.closing) {
      return;
    }
    state.closing = true;
    setHolding(this, false);
    deliver(this);
    const label = host.label('close', 'close', listenersOf(this, 'close')[0] ?? 'port');
    host.closing(label, () => {
      send(this, CLOSED);
      dispatch(this, new MessageEvent('close'));
      // Nothing more can come, so nothing should be shown as waiting for it.
      removeAll(this);
    });
  }

  ref() {
    setHolding(this, true);
  }

  unref() {
    setHolding(this, false);
  }

  hasRef() {
    return states.get(this).holdsLoop;
  }

  // The first listener for messages starts a port and makes it hold the loop. The last undoes both.
  [LISTENERS_CHANGED](type) {
    const state = states.get(this);
    const listens = countListeners(this, 'message') > 0;
    if (type === 'message' && listens !== state.listens) {
      state.listens = listens;
      state.started = listens;
      setHolding(this, listens);
    }
    deliver(this);
  }

  // The heir gets the messages that are waiting, and this port closes.
  [TRANSFER]() {
    const state = states.get(this);
    const heir = newPort();
    const move = () => {
      const { other, inbox, remote } = state;
      Object.assign(states.get(heir), { other, inbox, remote });
      Object.assign(state, { other: undefined, inbox: new Queue(), remote: undefined });
      if (other) {
        states.get(other).other = heir;
      }
      deliver(heir);
      this.close();
    };
    return state.closing ? undefined : { heir, move };
  }

  [ports.LEAVE]() {
    return ports.leave(this, states.get(this), giveNumber);
  }
}

function newPort() {
  const port = Object.create(MessagePort.prototype);
  const idle = { started: false, listens: false, holdsLoop: false, closing: false };
  const context = host.context();
  const queues = { inbox: new Queue(), wakeUps: new Queue() };
  states.set(port, { ...idle, context, ...queues, number: ++portsMade });
  return port;
}

function portFrom(remote) {
  const port = newPort();
  giveNumber(port, remote);
  return port;
}

class MessageChannel {
  port1 = newPort();
  port2 = newPort();

  constructor() {
    states.get(this.port1).other = this.port2;
    states.get(this.port2).other = this.port1;
  }
}

function receiveMessageOnPort(port) {
  const state = states.get(port);
  if (!state) {
    const message = 'The "port" argument must be a MessagePort instance';
    throw coded(TypeError, 'ERR_INVALID_ARG_TYPE', message);
  }
  const taken = state.remote && host.takeMessage(state.remote);
  if (taken?.kind === ports.DATA) {
    return { message: ports.unpack(taken.content, portFrom).data };
  }
  if (taken) {
    port.close();
  }
  if (state.inbox.length === 0 || state.inbox.at(0) === CLOSED) {
    return undefined;
  }
  return { message: state.inbox.shift().data };
}

module.exports = completeGlobals({
  MessageChannel, MessagePort, receiveMessageOnPort, portFrom, checkTransferList,
});
