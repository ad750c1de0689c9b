// Tasks that exist to fire an event.

const { listenersOf } = require('common/event-target');

// Such a task is named after the event's first listener.
function eventLabel(target, type, work = 'event') {
  return host.label(work, type, listenersOf(target, type)[0] ?? '');
}

// Returns its id, for host.cancel.
function postEventTask(target, type, action, { work, delay, held } = {}) {
  return host.post(eventLabel(target, type, work), action, { carrier: true, delay, held });
}

module.exports = { eventLabel, postEventTask };
