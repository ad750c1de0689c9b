// Tasks that exist to fire an event.

const { listenersOf } = require('common/event-target');

// It is named after the event's first listener. Returns its id, for host.cancel.
function postEventTask(target, type, action, { work = 'event', delay, held } = {}) {
  const label = host.label(work, type, listenersOf(target, type)[0] ?? '');
  return host.post(label, action, { carrier: true, delay, held });
}

module.exports = { postEventTask };
