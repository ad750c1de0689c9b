// The operating system's part of TCP: ports, and the two ends of a connection. Bytes cross at
// once, but the other end learns of them only in a poll phase.

const { Buffer } = require('node/buffer');

const READ_BYTES = 65536;
// About what Linux holds for a local connection before a write has to wait.
const KERNEL_BYTES = 2560 * 1024;
const listeners = new Map();
let nextPort = 40000;

function freePort() {
  do {
    nextPort++;
  } while (listeners.has(nextPort));
  return nextPort;
}

// A socket that has only just begun to read joins the kernel's list as poll starts, so it comes
// after the others, however long its bytes have waited. A socket that has just connected is on the
// list already, and comes first.
const arrivals = { current: [], connected: [], watched: [], fresh: [] };

function fixOrderOfArrivals() {
  if (arrivals.current.length === 0) {
    const groups = ['connected', 'watched', 'fresh'];
    arrivals.current = groups.flatMap((group) => arrivals[group].splice(0));
    if (arrivals.current.length > 1) {
      host.note('socket-order');
    }
  }
}

function nextArrival() {
  fixOrderOfArrivals();
  arrivals.current.shift()();
}

// `owner`, once it is set, has `data(bytes)`, `end()` and `reset()`.
class Endpoint {
  owner = null;
  peer = null;
  #inbox = [];
  #inboxBytes = 0;
  #reading = false;
  #polled = false;
  #endPoll = null;
  #peerEnded = false;
  #wasReset = false;
  #peerIsGone = false;
  #closed = false;
  #isConnecting;
  #whenRoomy = null;
  #inTransit = null; // what a late write holds up, itself first
  // What arrives is handled in the context of the end that gets it, and not in the sender's.
  context = host.context();
  dataLabel = null;
  // The end of another process, whose owner needs no poll to hear of anything.
  isOutside = false;

  constructor(local, isConnecting = false) {
    this.local = local;
    this.#isConnecting = isConnecting;
  }

  setReading(reading) {
    this.#reading = reading;
    this.#wake(this.#isConnecting ? 'connected' : 'fresh');
    this.#isConnecting = false;
  }

  get isFull() {
    return this.peer.#inboxBytes > KERNEL_BYTES;
  }

  // Calls back in poll once the peer has read half, or with an error code if it has gone.
  awaitRoom(callback) {
    const context = host.context();
    this.#whenRoomy = (failure) => {
      host.setContext(context);
      callback(failure);
    };
  }

  #reportRoom(failure) {
    const callback = this.#whenRoomy;
    if (callback && (failure || this.peer.#inboxBytes < KERNEL_BYTES / 2)) {
      this.#whenRoomy = null;
      host.poll(host.label('io', 'socket', 'written'), () => callback(failure), 0, false);
    }
  }

  // Gives an error code if it fails. Only a first write to a closed peer seems to work.
  send(bytes) {
    if (this.#wasReset || this.#peerIsGone) {
      return this.#wasReset ? 'ECONNRESET' : 'EPIPE';
    }
    if (bytes.length > 0) {
      this.#peerIsGone = this.peer.#closed;
      this.#mayPause();
      this.#cross(() => {
        this.peer.#inbox.push(bytes);
        this.peer.#inboxBytes += bytes.length;
      });
    }
    return undefined;
  }

  // Under jitter, a write may be late enough for the peer to read the one before it alone.
  #mayPause() {
    const late = !this.#inTransit && this.peer.#inbox.length > 0 && host.lateness();
    if (late) {
      this.#inTransit = [];
      const resume = () => {
        const actions = this.#inTransit;
        this.#inTransit = null;
        actions.forEach((action) => this.#cross(action));
      };
      host.poll(host.label('io', 'socket', 'late data'), resume, late, false);
    }
  }

  #cross(action) {
    if (this.#inTransit) {
      this.#inTransit.push(action);
    } else {
      action();
      this.peer.#wake();
    }
  }

  shutDown() {
    this.#cross(() => (this.peer.#peerEnded = true));
  }

  // Closing with bytes unread tells the peer that they were lost.
  close(reset = this.#inbox.length > 0) {
    this.#closed = true;
    this.#reading = false;
    host.closeHandle(this.#endPoll);
    this.peer.#wasReset = reset && !this.peer.#peerEnded;
    this.#reportRoom('ECANCELED');
    this.peer.#reportRoom('ECONNRESET');
    this.shutDown();
  }

  #wake(group = 'watched') {
    if (!this.#reading || this.#polled) {
      return;
    }
    if (this.isOutside) {
      this.#tellOutside();
    } else if (this.#inbox.length > 0) {
      this.#polled = true;
      const receive = () => this.#receive();
      const late = host.lateness();
      if (!late) {
        arrivals[group].push(receive);
      }
      const label = this.dataLabel ?? host.label('io', 'socket', 'data');
      host.poll(label, late ? receive : nextArrival, late, false);
    } else if (this.#peerEnded) {
      this.#polled = true;
      this.#endPoll = host.poll(host.label('io', 'socket', 'end'), () => this.#receive(), 0, false);
    }
  }

  #tellOutside() {
    this.#inboxBytes = 0;
    this.#inbox.splice(0).forEach((bytes) => this.owner.data(bytes));
    if (this.#peerEnded) {
      this.#reading = false;
      this.owner[this.#wasReset ? 'reset' : 'end']();
    }
  }

  // One poll gives all the bytes that have come, or else the end, but not both.
  #receive() {
    host.setContext(this.context);
    this.#polled = false;
    if (!this.#reading) {
      return;
    }
    if (this.#inbox.length === 0) {
      this.#reading = false;
      this.owner[this.#wasReset ? 'reset' : 'end']();
      return;
    }
    const bytes = this.#inbox.length > 1 ? Buffer.concat(this.#inbox) : this.#inbox[0];
    this.#inbox = bytes.length > READ_BYTES ? [bytes.subarray(READ_BYTES)] : [];
    this.#inboxBytes = Math.max(0, bytes.length - READ_BYTES);
    this.peer.#reportRoom();
    this.#wake();
    this.owner.data(bytes.subarray(0, READ_BYTES));
  }
}

// The client's end of a new connection.
function connect(address, port) {
  const client = new Endpoint({ address, port: freePort() }, true);
  client.peer = new Endpoint({ address, port });
  client.peer.peer = client;
  return client;
}

// A port that is listened on. libuv accepts one connection in each poll; Node 10's took them all.
class Listener {
  #backlog = [];
  #polls = 0;
  #clientAddress;
  #context = host.context();

  constructor(address, port, accept) {
    this.#clientAddress = { '::': '::ffff:127.0.0.1', '0.0.0.0': '127.0.0.1' }[address] ?? address;
    this.port = port || freePort();
    this.accept = accept;
    listeners.set(this.port, this);
    if (host.requests().length > 0) {
      require('node/net/outside').offerServer(this);
    }
  }

  // Gives the client's end, which has sent the owner's `bytes` already.
  acceptFromOutside(owner, dataLabel) {
    host.setContext(this.#context);
    const client = Object.assign(connect(this.#clientAddress, this.port), { owner, isOutside: true });
    client.peer.dataLabel = dataLabel;
    client.setReading(true);
    client.send(owner.bytes);
    fixOrderOfArrivals();
    this.accept(client.peer);
    return client;
  }

  offer(endpoint) {
    endpoint.context = this.#context;
    this.#backlog.push(endpoint);
    this.#wake();
  }

  close() {
    listeners.delete(this.port);
    this.onClose?.();
    this.#backlog.splice(0).forEach((endpoint) => endpoint.close(true));
  }

  #wake() {
    if (this.#backlog.length > this.#polls && (this.#polls === 0 || host.profile.oldStreams)) {
      this.#polls++;
      host.poll(host.label('io', 'server', 'connection'), () => this.#acceptOne(), 0, false);
    }
  }

  #acceptOne() {
    host.setContext(this.#context);
    const endpoint = this.#backlog.shift();
    fixOrderOfArrivals();
    this.#polls--;
    this.#wake();
    if (endpoint) {
      this.accept(endpoint);
    }
  }
}

// Null when the port is taken.
// Each thread has a network of its own, so a worker may not use one.
function refuseInWorker() {
  if (host.threadId > 0) {
    host.notModelled('a server or a local connection in a worker');
  }
}

function listen(address, port, accept) {
  refuseInWorker();
  return listeners.has(port) ? null : new Listener(address, port, accept);
}

// The client's end of a new connection, or null when nothing listens.
function dial(address, port) {
  refuseInWorker();
  if (!listeners.has(port)) {
    return null;
  }
  const client = connect(address, port);
  listeners.get(port).offer(client.peer);
  return client;
}

module.exports = { listen, dial };
