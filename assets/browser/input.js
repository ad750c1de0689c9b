// What the user does to the page. Each takes (selector, x, y), and runs as an input task.

const { Event } = require('common/event');
const { dispatch } = require('common/event-target');
const { document, status } = require('browser/dom/document');
const { clickable } = require('browser/dom/element');
const { isInert, modals } = require('browser/dom/focus');
const { userClick } = require('browser/mouse');
const { noteResize } = require('browser/rendering');
const { isVisible } = require('browser/style/updates');

// A click made on screen starts with its element's number, which is 0 for the page as a whole.
function targetOf(selector) {
  const number = parseInt(selector, 10);
  if (Number.isNaN(number)) {
    return document.querySelector(selector);
  }
  return number ? clickable[number - 1] : document.body;
}

function click(selector) {
  const target = targetOf(selector);
  if (target && isVisible(target)) {
    // Behind a modal dialog, the click lands on its backdrop.
    userClick(isInert(target) ? modals.at(-1) : target);
  } else {
    host.note(target ? 'hidden-element' : 'no-such-element', selector.replace(/^\d+ /, ''));
  }
}

function scroll(selector, x, y) {
  document.documentElement.scrollTop = y;
}

function resize(selector, width, height) {
  require('browser/layout').resizeViewport(width, height);
  noteResize();
}

function setHidden(hidden) {
  if (status.hidden !== hidden) {
    status.hidden = hidden;
    host.setHidden(hidden);
    dispatch(document, new Event('visibilitychange', { bubbles: true }));
  }
}

const hide = () => setHidden(true);
const show = () => setHidden(false);

module.exports = { click, scroll, resize, hide, show };
