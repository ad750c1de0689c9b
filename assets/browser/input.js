// What the user does to the page. Each takes (selector, x, y), and runs as an input task.

const { listenWatchers, fire } = require('common/event-target');
const { document, status } = require('browser/dom/document');
const { clickable } = require('browser/dom/element');
const mouse = require('browser/mouse');
const { noteResize } = require('browser/rendering');
const { markAllStale, viewport } = require('browser/style/updates');

const FIRED_BY_PRESS = /^((pointer|mouse)(down|over|out|enter|leave)|focus(in|out)?|blur)$/;
let heardPress = false;
// The element that the button went down on while nothing listened for that, and those round it.
let unheard = [];

// A click made on screen starts with its element's number, which is 0 for the page as a whole.
function targetOf(selector) {
  const number = parseInt(selector, 10);
  if (Number.isNaN(number)) {
    return document.querySelector(selector);
  }
  return number ? clickable[number - 1] : document.body;
}

// The button goes down. If its element cannot be pressed yet, that is left to the click.
function press(selector) {
  const target = targetOf(selector);
  if (target && mouse.canBeHit(target) && !mouse.isDown()) {
    mouse.goDown(target);
  }
}

function pressUnheard(selector) {
  unheard = mouse.elementsFrom(targetOf(selector));
}

// The button comes up, having gone down first if need be.
function click(selector) {
  if (unheard[0]?.isConnected === false && !host.race('instant-press')) {
    mouse.resumePress(unheard);
  }
  unheard = [];
  press(selector);
  const name = selector.replace(/^\d+ /, '');
  if (!mouse.isDown()) {
    host.note(targetOf(selector) ? 'hidden-element' : 'no-such-element', name);
  } else if (!mouse.comeUp(targetOf(selector))) {
    host.note('element-went-away', name);
  }
}

function liveClick(selector) {
  if (heardPress && !host.race('instant-press')) {
    press(selector);
    host.scheduleRelease(selector);
  } else {
    click(selector);
  }
}

// This runs before the listener is added, so it does not hear a press that has been and gone.
listenWatchers.push((target, type) => {
  if (!heardPress && FIRED_BY_PRESS.test(type)) {
    heardPress = true;
    host.schedulePresses();
    if (unheard[0]?.isConnected) {
      mouse.goDown(unheard[0]);
      unheard = [];
    }
  }
});

function scroll(selector, x, y) {
  document.documentElement.scrollTop = y;
}

function resize(selector, width, height) {
  Object.assign(viewport, { width, height });
  markAllStale();
  noteResize();
}

function setHidden(hidden) {
  if (status.hidden !== hidden) {
    status.hidden = hidden;
    host.setHidden(hidden);
    fire(document, 'visibilitychange', 'Event', { bubbles: true });
  }
}

const hide = () => setHidden(true);
const show = () => setHidden(false);

module.exports = { targetOf, press, pressUnheard, click, liveClick, scroll, resize, hide, show };
