// BroadcastChannel. A message leaves the page and comes back, so tasks queued after it go first.

const { MessageEvent } = require('common/event');
const { EventTarget, dispatch } = require('common/event-target');
const { completeGlobals } = require('common/names');
const { structuredClone } = require('common/structured-clone');
const { failure } = require('browser/dom/tree');
const { postEventTask } = require('browser/event-tasks');
const { ORIGIN } = require('browser/global');

const ROUND_TRIP_MS = 0.5;

/** @type {Set<BroadcastChannel>} Oldest first, which is the order in which they hear. */
const open = new Set();

class BroadcastChannel extends EventTarget {
  /** @param {unknown} name */
  constructor(name) {
    super();
    this.name = String(name);
    open.add(this);
  }

  /** @param {unknown} message */
  postMessage(message) {
    if (!open.has(this)) {
      throw failure('BroadcastChannel.postMessage', 'Channel is closed', 'InvalidStateError');
    }
    const sent = structuredClone(message);
    for (const other of [...open].filter((each) => each !== this && each.name === this.name)) {
      const event = new MessageEvent('message', { data: structuredClone(sent), origin: ORIGIN });
      const deliver = () => open.has(other) && dispatch(other, event);
      postEventTask(other, 'message', deliver, { work: 'task', delay: ROUND_TRIP_MS });
    }
  }

  close() {
    open.delete(this);
  }
}

module.exports = completeGlobals({ BroadcastChannel });
