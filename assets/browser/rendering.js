// The page's part of each rendering step, and what makes it ask for a frame.

const { Event } = require('common/event');
const { dispatch, listenersOf, pathFrom } = require('common/event-target');
const { document } = require('browser/dom/document');
const { fixFocus } = require('browser/dom/focus');
const { watchers, lineage, isElement, isConnected, NODE } = require('browser/dom/tree');
const { isDrawn } = require('browser/layout');

const STEPS = ['resize', 'scroll', 'media', 'layout', 'intersect', 'paint'];

// Modules add their work to a step here: { run(), isActive() }.
const extensions = { media: [], layout: [], intersect: [] };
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
  return Object.values(extensions).flat().some((extension) => extension.isActive());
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

function showsOnPage({ target, type, addedNodes, removedNodes }) {
  const around = lineage(target).slice(type === 'attributes' ? 1 : 0);
  const onlyBlanks = type === 'childList' && [...addedNodes, ...removedNodes].every(isBlank);
  return !onlyBlanks && isConnected(target) && around.filter(isElement).every(isDrawn);
}

watchers.push((change) => {
  if (showsOnPage(change)) {
    invalidate();
  }
});

function noteScroll(target) {
  const probe = new Event('scroll');
  const heard = pathFrom(target, probe).some((step) => listenersOf(step, 'scroll').length > 0);
  scrolled.add(target);
  wantFrame('scroll', heard || hasObservers());
}

function noteResize() {
  resized = true;
  wantFrame('resize', true);
}

// The first element that asks gets the focus as the next frame begins, if nothing has it by then.
function noteAutofocus(element) {
  toFocus ??= element;
  wantFrame('resize', false);
}

const own = {
  resize() {
    if (document.activeElement === document.body) {
      toFocus?.focus();
    }
    toFocus = null;
    if (resized) {
      resized = false;
      dispatch(host.global, new Event('resize'));
    }
  },
  scroll() {
    const targets = [...scrolled];
    scrolled.clear();
    for (const target of targets) {
      dispatch(target, new Event('scroll', { bubbles: target === document }));
    }
  },
  layout: fixFocus,
  paint() {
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
  if (name === 'paint') {
    position = STEPS.length;
  }
}

module.exports = { renderStep, wantFrame, noteScroll, noteResize, noteAutofocus, extensions };
