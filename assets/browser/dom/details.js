// <details>. It opens at once, and says so in a later task.

const { dispatch } = require('common/event-target');
const { postEventTask } = require('browser/event-tasks');
const { ToggleEvent } = require('browser/events');
const { NODE } = require('browser/dom/tree');

const stateName = (isOpen) => (isOpen ? 'open' : 'closed');

// Changes that come before the task has run share one event.
function queueToggle(details) {
  const { task, oldState = stateName(!details.open) } = details[NODE].toggling ?? {};
  const event = new ToggleEvent('toggle', { oldState, newState: stateName(details.open) });
  function fire() {
    details[NODE].toggling = undefined;
    dispatch(details, event);
  }
  host.cancel(task);
  details[NODE].toggling = { oldState, task: postEventTask(details, 'toggle', fire) };
}

function onOpenChanged(details) {
  queueToggle(details);
  if (!details.open || !details.name) {
    return;
  }
  for (const other of details.ownerDocument.querySelectorAll('details[open]')) {
    if (other !== details && other.name === details.name) {
      other.open = false;
    }
  }
}

module.exports = { onOpenChanged };
