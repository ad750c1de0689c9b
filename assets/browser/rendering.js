// The page's part of each rendering step, and what makes it ask for a frame.

const { dispatch, isHeard, fire } = require('common/event-target');
const { document } = require('browser/dom/document');
const { fixFocus } = require('browser/dom/focus');
const { watchers, outerLineage, isElement, isConnected, NODE } = require('browser/dom/tree');
const { isDrawn, markAllStale, updateLayout, viewport } = require('browser/style/updates');

const STEPS = ['resize', 'scroll', 'media', 'animate', 'layout', 'intersect', 'paint'];

// Modules add their work to a step here: { run(), isActive() }.
const extensions = { media: [], animate: [], layout: [], intersect: [], paint: [] };
const EXTENSION_LISTS = Object.values(extensions);
// Events that wait for the next frame: [target, event].
const frameEvents = [];
const STYLE_WATCHER = { run() {}, isActive: () => true };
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

function hasObservers() {
  return EXTENSION_LISTS.some((list) => list.some((extension) => extension.isActive()));
}

function invalidate() {
  dirty = true;
  host.markDirty();
  wantFrame('paint', hasObservers());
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

function noteScroll(target) {
  const heard = isHeard(target, 'scroll') || isHeard(target, 'scrollend');
  scrolled.add(target);
  wantFrame('scroll', heard || hasObservers());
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
  if (!extensions.layout.includes(STYLE_WATCHER)) {
    extensions.layout.push(STYLE_WATCHER);
  }
  // An endless animation has had no frames while nothing listened to it.
  if (dirty || /iteration$/i.test(type)) {
    wantFrame('animate', true);
  }
}

const own = {
  resize() {
    if (document.activeElement === document.body) {
      toFocus?.focus();
    }
    toFocus = null;
    if (resized) {
      resized = false;
      fire(host.global, 'resize');
    }
  },
  scroll() {
    const targets = [...scrolled];
    scrolled.clear();
    for (const target of targets) {
      for (const type of ['scroll', 'scrollend']) {
        fire(target, type, 'Event', { bubbles: target === document });
      }
    }
  },
  layout() {
    updateLayout();
    fixFocus();
  },
  paint() {
    updateLayout();
    if (dirty) {
      dirty = false;
      host.paint(() => require('browser/paint').pageAsText(document));
    }
  },
};

function renderStep(name) {
  position = STEPS.indexOf(name);
  own[name]?.();
  extensions[name]?.forEach((extension) => extension.run());
  if (name === 'animate') {
    fireFrameEvents();
  } else if (name === 'paint') {
    position = STEPS.length;
  }
}

module.exports = {
  renderStep, wantFrame, invalidate, queueFrameEvent, noteScroll, resizeWindow, noteAutofocus,
  noteStyleIsWatched, extensions,
};
