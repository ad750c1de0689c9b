// Which element has the focus, and the events that its moving fires.

const { dispatch } = require('common/event-target');
const { FocusEvent } = require('browser/events');
const { isControl, isDisabled } = require('browser/dom/controls');
const { leaveWatchers, outerLineage } = require('browser/dom/tree');
const { forceStyle, isVisible, noteState } = require('browser/style/updates');

let focused = null;

function takesFocus(element) {
  const isLink = element.localName === 'a' && element.hasAttribute('href');
  const byNature = isControl(element) || isLink || element.localName === 'summary';
  return (byNature || element.hasAttribute('tabindex')) && !isDisabled(element);
}

function fire(target, type, bubblingType, relatedTarget) {
  dispatch(target, new FocusEvent(type, { relatedTarget, composed: true }));
  dispatch(target, new FocusEvent(bubblingType, { relatedTarget, composed: true, bubbles: true }));
}

// While the old element hears of it, nothing has the focus.
function moveFocus(element) {
  const old = focused;
  if (element === old) {
    return;
  }
  focused = null;
  noteState(/:focus/);
  if (old) {
    fire(old, 'blur', 'focusout', element);
  }
  if (element && !focused) {
    focused = element;
    noteState(/:focus/);
    fire(element, 'focus', 'focusin', old);
  }
}

const focusMembers = {
  focus() {
    forceStyle('focus', this);
    if (isVisible(this) && takesFocus(this)) {
      moveFocus(this);
    }
  },
  blur() {
    if (focused === this) {
      moveFocus(null);
    }
  },
  get tabIndex() {
    return Number(this.getAttribute('tabindex') ?? (takesFocus(this) ? 0 : -1));
  },
  set tabIndex(index) {
    this.setAttribute('tabindex', index);
  },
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

module.exports = { focusMembers, moveFocus, fixFocus, takesFocus, focusedElement: () => focused };
