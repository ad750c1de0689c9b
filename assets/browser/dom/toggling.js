// The events of what opens and closes: <details>, <dialog> and popovers.

const { fire } = require('common/event-target');
const { postEventTask } = require('browser/event-tasks');
const { document } = require('browser/dom/document');
const { NODE } = require('browser/dom/tree');

/** @param {boolean} opens */
function statesFor(opens) {
  return { oldState: opens ? 'closed' : 'open', newState: opens ? 'open' : 'closed' };
}

/** Returns whether it may go ahead. Only opening can be prevented.
 * @param {PageNode} element @param {boolean} opens @param {PageNode} source */
function fireBeforeToggle(element, opens, source = null) {
  const init = { ...statesFor(opens), source, cancelable: opens };
  return fire(element, 'beforetoggle', 'ToggleEvent', init);
}

/** Changes that come before the task has run share one event.
 * @param {PageNode} element @param {boolean} opens @param {PageNode} source */
function queueToggle(element, opens, source = null) {
  const states = statesFor(opens);
  const { task, oldState = states.oldState } = element[NODE].toggling ?? {};
  function announce() {
    element[NODE].toggling = undefined;
    fire(element, 'toggle', 'ToggleEvent', { ...states, oldState, source });
  }
  host.cancel(task);
  element[NODE].toggling = { oldState, task: postEventTask(element, 'toggle', announce) };
}

/** Of those that share a name, only one is open. @param {PageNode} details */
function onDetailsToggled(details) {
  queueToggle(details, details.open);
  for (const other of details.open && details.name ? document.querySelectorAll('details') : []) {
    if (other !== details && other.name === details.name) {
      other.open = false;
    }
  }
}

module.exports = { fireBeforeToggle, queueToggle, onDetailsToggled };
