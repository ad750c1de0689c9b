// <dialog>. It opens and closes at once. `toggle` follows in a task, and `close` in the next frame.

const { Event } = require('common/event');
const { fire } = require('common/event-target');
const { focusedElement, focusWithin, modals } = require('browser/dom/focus');
const { closePopoversBeside } = require('browser/dom/popovers');
const { fireBeforeToggle, queueToggle } = require('browser/dom/toggling');
const { NODE, failure, isConnected, watchers } = require('browser/dom/tree');
const { queueFrameEvent } = require('browser/rendering');

/** @param {boolean} isModal */
const kindOf = (isModal) => (isModal ? 'modal' : 'non-modal');

/** @param {PageNode} dialog @param {boolean} isModal */
function requireOpenable(dialog, isModal) {
  const call = `HTMLDialogElement.${isModal ? 'showModal' : 'show'}`;
  if (dialog.open && Boolean(dialog[NODE].isModal) !== isModal) {
    throw failure(call, `The dialog is already open as a ${kindOf(!isModal)} dialog, and therefore `
      + `cannot be opened as a ${kindOf(isModal)} dialog.`, 'InvalidStateError');
  }
  if (isModal && !isConnected(dialog)) {
    throw failure(call, 'The element is not in a Document.', 'InvalidStateError');
  }
}

/** @param {PageNode} dialog @param {boolean} isModal */
function setModal(dialog, isModal) {
  if (isModal) {
    modals.push(dialog);
  } else if (dialog[NODE].isModal) {
    modals.splice(modals.indexOf(dialog), 1);
  }
  dialog[NODE].isModal = isModal;
}

/** @param {PageNode} dialog @param {boolean} isModal */
function open(dialog, isModal) {
  requireOpenable(dialog, isModal);
  if (dialog.open || !fireBeforeToggle(dialog, true) || dialog.open) {
    return;
  }
  queueToggle(dialog, true);
  setModal(dialog, isModal);
  dialog.open = true;
  dialog[NODE].hadFocus = focusedElement();
  closePopoversBeside(dialog);
  focusWithin(dialog, isModal ? 'showModal' : 'show');
}

/** @param {PageNode} dialog @param {unknown} [result] */
function close(dialog, result) {
  if (!dialog.open || !fireBeforeToggle(dialog, false) || !dialog.open) {
    return;
  }
  const state = dialog[NODE];
  const givesFocusBack = state.isModal || dialog.contains(focusedElement());
  queueToggle(dialog, false);
  setModal(dialog, false);
  dialog.open = false;
  state.returnValue = result === undefined ? state.returnValue : String(result);
  queueFrameEvent(dialog, new Event('close'));
  if (givesFocusBack) {
    state.hadFocus?.focus();
  }
}

/** @param {PageNode} dialog @param {unknown} [result] */
function requestClose(dialog, result) {
  if (dialog.open && fire(dialog, 'cancel', 'Event', { cancelable: true })) {
    close(dialog, result);
  }
}

// One that is taken out of the page stays open, but is no longer modal.
watchers.push(() => {
  for (const dialog of modals.filter((/** @type {PageNode} */ each) => !isConnected(each))) {
    setModal(dialog, false);
  }
});

module.exports = {
  show: (/** @type {PageNode} */ dialog) => open(dialog, false),
  showModal: (/** @type {PageNode} */ dialog) => open(dialog, true),
  close,
  requestClose,
  returnValue: {
    get: (/** @type {PageNode} */ dialog) => dialog[NODE].returnValue ?? '',
    /** @param {PageNode} dialog @param {unknown} value */
    set: (dialog, value) => (dialog[NODE].returnValue = String(value)),
  },
};
