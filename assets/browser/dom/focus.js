// Which element has the focus, and the events that its moving fires.

const { fire } = require('common/event-target');
const { isElement, leaveWatchers, outerLineage, subtree } = require('browser/dom/tree');
const { forceStyle, isVisible, noteState } = require('browser/style/updates');

// The modal dialogs that are open. All that is outside the last is inert.
const modals = [];
const lastInput = { isMouse: false };
let focused = null;

const isInert = (element) => modals.length > 0 && !outerLineage(element).includes(modals.at(-1));

function takesFocus(element) {
  const { isControl, isDisabled } = require('browser/dom/controls');
  const isLink = element.localName === 'a' && element.hasAttribute('href');
  const byNature = isControl(element) || isLink || /^(summary|dialog)$/.test(element.localName);
  return (byNature || element.hasAttribute('tabindex')) && !isDisabled(element)
    && !isInert(element);
}

function fireBoth(target, type, bubblingType, relatedTarget) {
  fire(target, type, 'FocusEvent', { relatedTarget, composed: true });
  fire(target, bubblingType, 'FocusEvent', { relatedTarget, composed: true, bubbles: true });
}

// While the old element hears of it, nothing has the focus. `onEntering` comes just before the
// new one hears.
function moveFocus(element, onEntering) {
  const { commit, isTextField } = require('browser/dom/controls');
  const old = focused;
  if (element === old) {
    return;
  }
  focused = null;
  noteState(/:focus/);
  if (old) {
    commit(old);
    fireBoth(old, 'blur', 'focusout', element);
  }
  if (element && !focused && (!old || isVisible(element))) {
    focused = element;
    noteState(/:focus/);
    onEntering?.();
    if (isTextField(element)) {
      require('browser/dom/selection').enter(element);
    }
    fireBoth(element, 'focus', 'focusin', old);
  }
}

// For a dialog or a popover that has just opened. A popover moves the focus only if it is asked to.
function focusWithin(opened, api) {
  forceStyle(api, opened);
  const inside = subtree(opened).slice(1).filter(isElement).filter(takesFocus).filter(isVisible);
  const asking = [opened, ...inside].find((element) => element.hasAttribute('autofocus'));
  (asking ?? (opened.localName === 'dialog' ? (inside[0] ?? opened) : undefined))?.focus();
}

function focus(element) {
  forceStyle('focus', element);
  if (isVisible(element) && takesFocus(element)) {
    moveFocus(element);
  }
}

function blur(element) {
  if (focused === element) {
    moveFocus(null);
  }
}

const tabIndex = {
  get: (element) => Number(element.getAttribute('tabindex') ?? (takesFocus(element) ? 0 : -1)),
  set: (element, index) => element.setAttribute('tabindex', index),
};

leaveWatchers.push((nodes) => {
  if (focused && outerLineage(focused).some((node) => nodes.includes(node))) {
    moveFocus(null);
  }
});

// Each frame takes the focus from an element that has been hidden or disabled.
function fixFocus() {
  if (focused && !(isVisible(focused) && takesFocus(focused))) {
    moveFocus(null);
  }
}

module.exports = {
  focus, blur, tabIndex, moveFocus, fixFocus, takesFocus, focusWithin, modals, isInert,
  lastInput, focusedElement: () => focused,
};
