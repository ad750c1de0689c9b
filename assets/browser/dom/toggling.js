// The events of what opens and closes: <details>, <dialog> and popovers.

const { dispatch } = require('common/event-target');
const { postEventTask } = require('browser/event-tasks');
const { ToggleEvent } = require('browser/events');
const { NODE } = require('browser/dom/tree');

/** @param {boolean} opens */
function statesFor(opens) {
  return { oldState: opens ? 'closed' : 'open', newState: opens ? 'open' : 'closed' };
}

/** Returns whether it may go ahead. Only opening can be prevented.
 * @param {PageNode} element @param {boolean} opens @param {PageNode} source */
function fireBeforeToggle(element, opens, source = null) {
  const init = { ...statesFor(opens), source, cancelable: opens };
  return dispatch(element, new ToggleEvent('beforetoggle', init));
}

/** Changes that come before the task has run share one event.
 * @param {PageNode} element @param {boolean} opens @param {PageNode} source */
function queueToggle(element, opens, source = null) {
  const states = statesFor(opens);
  const { task, oldState = states.oldState } = element[NODE].toggling ?? {};
  function fire() {
    element[NODE].toggling = undefined;
    dispatch(element, new ToggleEvent('toggle', { ...states, oldState, source }));
  }
  host.cancel(task);
  element[NODE].toggling = { oldState, task: postEventTask(element, 'toggle', fire) };
}

module.exports = { fireBeforeToggle, queueToggle };
