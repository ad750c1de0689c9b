// Messages between threads, on the numbered ports of src/loop/ports.h.

const { serializeMessage, deserialize } = require('common/structured-clone');

// The first two kinds of message. A module may number more from FIRST_OWN_KIND.
const DATA = 0;
const CLOSES = 1;
const FIRST_OWN_KIND = 2;

// A MessagePort has this method: (). It leaves this thread, and gives the number of its port.
const LEAVE = Symbol('leave');

/** @typedef {(kind: number, content: any) => void} Receiver */
/** @typedef {{ record: unknown, ports: number[] }} Packed */

/** @type {Map<number, Receiver>} */
const receivers = new Map();

/** @param {number} port @returns {number} the other one of its channel */
const peerOf = (port) => port ^ 1;

/** Takes a port over. A message whose kind has no label waits, and so do all behind it.
 * @param {number} port @param {(Label | undefined)[]} labels @param {Receiver} receiver
 * @param {number} [control] as in struct port_listener */
function listen(port, labels, receiver, control) {
  receivers.set(port, receiver);
  host.listenOnPort(port, labels, control);
}

/** Hands the first message to the port's receiver. @param {number} port */
function deliver(port) {
  const message = host.takeMessage(port);
  if (message) {
    receivers.get(port)?.(message.kind, message.content);
  }
}

/** Clones a value for another thread, as postMessage does.
 * @param {unknown} sender @param {unknown} value @param {unknown} [transfer] @returns {Packed} */
function pack(sender, value, transfer) {
  const { record, ports } = serializeMessage(sender, value, transfer);
  return { record, ports: ports.map((/** @type {any} */ port) => port[LEAVE]()) };
}

/** Gives a MessagePort up. It and its other end need numbers, as they will be in different threads.
 * @param {object} port @param {{ other?: object, remote?: number }} state
 * @param {(port: any, number: number) => void} giveNumber */
function leave(port, { other, remote = host.newChannel() }, giveNumber) {
  giveNumber(port, remote);
  if (other) {
    giveNumber(other, peerOf(remote));
  }
  host.listenOnPort(remote);
  return remote;
}

/** @param {Packed} packed @param {(port: number) => object} portFrom makes a MessagePort
 * @returns {{ data: any, ports: object[] }} */
function unpack({ record, ports }, portFrom) {
  return deserialize(record, ports.map(portFrom));
}

/** @param {number} port @param {unknown} sender @param {unknown} value
 * @param {unknown} [transfer] */
function post(port, sender, value, transfer) {
  host.sendMessage(port, DATA, pack(sender, value, transfer), value);
}

/** @param {number} port */
function close(port) {
  host.sendMessage(port, CLOSES, undefined);
}

module.exports = {
  DATA, CLOSES, FIRST_OWN_KIND, LEAVE, peerOf, listen, leave, deliver, pack, unpack, post, close,
};
