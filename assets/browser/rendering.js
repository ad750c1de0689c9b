// The page's part of each rendering step, and what makes it ask for a frame.

const { dispatch, isHeard, fire } = require('common/event-target');
const { document } = require('browser/dom/document');
const { fixFocus } = require('browser/dom/focus');
const { watchers, outerLineage, isElement, isConnected, NODE } = require('browser/dom/tree');
const { isDrawn, markAllStale, updateLayout, viewport } = require('browser/style/updates');

// The work of each step, in order. Other modules add theirs.
const steps = {
  resize: [resize], scroll: [scroll], media: [], animate: [], layout: [updateLayout, fixFocus],
  intersect: [], paint: [updateLayout, paint],
};
const STEPS = Object.keys(steps);
// Whatever would let the program notice any frame at all.
const onlookers = new Set();
// Events that wait for the next frame: [target, event].
const frameEvents = [];
const scrolled = new Set();
let toFocus = null;
let resized = false;
let dirty = false;
let position = STEPS.length;

// Work for a step that this frame has still to reach needs no further frame.
function wantFrame(step, observed) {
  if (STEPS.indexOf(step) <= position || position === STEPS.length) {
    host.wantFrame(observed);
  }
}

function invalidate() {
  dirty = true;
  host.markDirty();
  wantFrame('paint', onlookers.size > 0);
}

// The skeleton of a page, its scripts and the white space between them paint nothing.
function isBlank(node) {
  if (isElement(node)) {
    return /^(html|body)$/.test(node.localName) || !isDrawn(node);
  }
  return node.nodeType !== 3 || !node[NODE].data.trim();
}

const isSheet = (node) => node[NODE].name === 'STYLE';

function showsOnPage({ target, type, addedNodes = [], removedNodes = [] }) {
  const nodes = addedNodes.concat(removedNodes);
  if (!isConnected(target) || isSheet(target) || nodes.some(isSheet)) {
    return isConnected(target) && document.body !== null;
  }
  if (type === 'childList' && nodes.every(isBlank)) {
    return false;
  }
  const around = outerLineage(target).slice(type === 'attributes' || type === 'state' ? 1 : 0);
  return around.filter(isElement).every(isDrawn);
}

watchers.push((change) => {
  if (showsOnPage(change)) {
    invalidate();
  }
});

function noteSheetChange() {
  markAllStale();
  invalidate();
}

function noteScroll(target) {
  const heard = isHeard(target, 'scroll') || isHeard(target, 'scrollend');
  scrolled.add(target);
  wantFrame('scroll', heard || onlookers.size > 0);
}

function resizeWindow(width, height) {
  Object.assign(viewport, { width, height });
  markAllStale();
  resized = true;
  wantFrame('resize', true);
}

// The first element that asks gets the focus as the next frame begins, if nothing has it by then.
function noteAutofocus(element) {
  toFocus ??= element;
  wantFrame('resize', false);
}

// One that is queued while the others are fired waits for the frame after.
function queueFrameEvent(target, event) {
  frameEvents.push([target, event]);
  if (STEPS[position] !== 'animate') {
    wantFrame('animate', true);
  }
}

function fireFrameEvents() {
  frameEvents.splice(0).forEach(([target, event]) => dispatch(target, event));
  if (frameEvents.length > 0) {
    wantFrame('animate', true);
  }
}

// From now on, the program can tell whether a frame came between two of its changes.
function noteStyleIsWatched(type) {
  require('browser/style/unknown').watchMotion();
  onlookers.add('style');
  // An endless animation has had no frames while nothing listened to it.
  if (dirty || /iteration$/i.test(type)) {
    wantFrame('animate', true);
  }
}

function resize() {
  if (toFocus && document.activeElement === document.body) {
    toFocus.focus();
  }
  toFocus = null;
  if (resized) {
    resized = false;
    fire(host.global, 'resize');
  }
}

function scroll() {
  const targets = [...scrolled];
  scrolled.clear();
  for (const target of targets) {
    fire(target, 'scroll', 'Event', { bubbles: target === document });
    fire(target, 'scrollend', 'Event', { bubbles: target === document });
  }
}

function paint() {
  if (dirty) {
    dirty = false;
    host.paint(() => require('browser/paint').pageAsText(document));
  }
}

function renderStep(name) {
  position = STEPS.indexOf(name);
  steps[name].forEach((work) => work());
  if (name === 'animate') {
    fireFrameEvents();
  } else if (name === 'paint') {
    position = STEPS.length;
  }
}

module.exports = {
  renderStep, wantFrame, invalidate, queueFrameEvent, noteScroll, resizeWindow, noteAutofocus,
  noteSheetChange, noteStyleIsWatched, steps, onlookers,
};
