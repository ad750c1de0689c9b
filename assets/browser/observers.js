// ResizeObserver, which is called during rendering, and IntersectionObserver, which gets a task.

const { completeGlobals, instanceOf } = require('common/names');
const { lineage } = require('browser/dom/tree');
const { shownLineage, isUnknown, refuse, vouchFor } = require('browser/accuracy');
const { boxOf, clientRectOf, rectangle, scrollsItself, vouchedRect } = require('browser/layout');
const { requireKnownValues } = require('browser/style/unknown');
const { viewport, isVisible } = require('browser/style/updates');
const { steps, onlookers, wantFrame } = require('browser/rendering');
const { fireError } = require('browser/reporting');

const LOOP_MESSAGE = 'ResizeObserver loop completed with undelivered notifications.';
// By how much the height of such a box may be out.
const GUESS_PIXELS = 32;
const states = new Map();

class Observer {
  constructor(api, step, callback) {
    if (typeof callback !== 'function') {
      require('common/errors').rejectCallback(callback);
    }
    const label = host.label(step === 'layout' ? 'frame' : 'task', api, callback);
    const call = (entries) => host.invoke(label, () => callback.call(this, entries, this));
    // Each target maps to what was last reported of it.
    states.set(this, { observer: this, step, call, label, targets: new Map(), entries: [] });
  }

  observe(target) {
    if (!target?.tagName) {
      throw new TypeError("Failed to execute 'observe': parameter 1 is not of type 'Element'.");
    }
    const state = states.get(this);
    if (!state.targets.has(target)) {
      state.targets.set(target, undefined);
      state.entry ??= host.showListener(state.label);
      onlookers.add(this);
      wantFrame(state.step, true);
    }
  }

  unobserve(target) {
    const state = states.get(this);
    if (state.targets.delete(target) && state.targets.size === 0) {
      onlookers.delete(this);
      host.hideListener(state.entry);
      state.entry = undefined;
    }
  }

  disconnect() {
    [...states.get(this).targets.keys()].forEach((target) => this.unobserve(target));
  }
}

const statesFor = (step) =>
  [...states.values()].filter((state) => state.step === step && state.targets.size > 0);

class ResizeObserver extends Observer {
  constructor(callback) {
    super('ResizeObserver', 'layout', callback);
  }
}

// Whether it has changed at all rests on both of its sides.
function sizeOf(target) {
  const box = boxOf(target);
  const { width, height } = box.content;
  vouchFor(target, box, 'width');
  vouchFor(target, box, 'height');
  return `${width}x${height}`;
}

function resizedTargets(state) {
  return [...state.targets.keys()].filter((each) => sizeOf(each) !== state.targets.get(each));
}

function resizeEntry(state, target) {
  const { width, height, padding, content } = boxOf(target);
  const contentRect = rectangle(padding.left, padding.top, content.width, content.height);
  const contentBoxSize = [{ inlineSize: contentRect.width, blockSize: contentRect.height }];
  const borderBoxSize = [{ inlineSize: width, blockSize: height }];
  state.targets.set(target, sizeOf(target));
  return instanceOf('ResizeObserverEntry', { target, contentRect, contentBoxSize, borderBoxSize });
}

// Each round serves only elements deeper than the last round's, so the loop must end.
function deliverResizes() {
  const depthOf = (target) => lineage(target).length;
  for (let depth = 0; depth < Infinity; ) {
    const isDeeper = (target) => depthOf(target) > depth;
    const due = statesFor('layout').map((state) => [state, resizedTargets(state).filter(isDeeper)]);
    depth = Math.min(...due.flatMap(([, targets]) => targets.map(depthOf)));
    for (const [state, targets] of due) {
      const watched = targets.filter((target) => state.targets.has(target));
      if (watched.length > 0) {
        state.call(watched.map((target) => resizeEntry(state, target)));
      }
    }
  }
  if (statesFor('layout').some((state) => resizedTargets(state).length > 0)) {
    wantFrame('layout', true);
    if (!fireError(null, '', 0, 0, LOOP_MESSAGE)) {
      host.write(2, `${LOOP_MESSAGE}\n`);
    }
  }
}

class IntersectionObserver extends Observer {
  constructor(callback, { root = null, rootMargin = '0px', threshold = 0 } = {}) {
    super('IntersectionObserver', 'intersect', callback);
    const thresholds = [threshold].flat().sort((a, b) => a - b);
    Object.assign(this, { root, rootMargin, thresholds });
  }

  takeRecords() {
    return states.get(this).entries.splice(0);
  }
}

// Blocks only stack, so only the vertical overlap counts.
function rootBoundsOf({ root, rootMargin }) {
  const bounds = root?.tagName
    ? clientRectOf(root)
    : rectangle(0, 0, viewport.width, viewport.height);
  const pixels = (text) => (text.endsWith('%') ? bounds.height / 100 : 1) * parseFloat(text);
  const [above, , below = above] = rootMargin.trim().split(/\s+/).map(pixels);
  return rectangle(bounds.left, bounds.top - above, bounds.width, bounds.height + above + below);
}

function intersectionEntry(observer, target, rect) {
  const rootBounds = rootBoundsOf(observer);
  const ancestors = shownLineage(target);
  const end = ancestors.includes(observer.root) ? ancestors.indexOf(observer.root) : -1;
  const scrollers = ancestors.slice(1, end).filter(scrollsItself);
  const clips = [rect, rootBounds, ...scrollers.map(clientRectOf)];
  const top = Math.max(...clips.map((clip) => clip.top));
  const overlap = Math.min(...clips.map((clip) => clip.bottom)) - top;
  const touches = overlap >= 0 && isVisible(target);
  const intersectionRatio = touches ? (rect.height > 0 ? overlap / rect.height : 1) : 0;
  const crossed = observer.thresholds.filter((each) => each <= intersectionRatio);
  const level = touches ? crossed.length : 0;
  const intersectionRect = touches
    ? rectangle(rect.left, top, rect.width, overlap)
    : rectangle(0, 0, 0, 0);
  const rects = { boundingClientRect: vouchedRect(target, rect), intersectionRect, rootBounds };
  const entry = { target, time: host.now(), isIntersecting: level > 0, intersectionRatio };
  return [instanceOf('IntersectionObserverEntry', { ...entry, ...rects }), level];
}

// Boxes of unknown height above the target do not matter, if it is in view or out of it either way.
function sureIntersection(observer, target) {
  const { doubts } = boxOf(target);
  const { left, top, width, height } = clientRectOf(target);
  const guesses = (doubts?.top?.guesses ?? 0) + (doubts?.height?.guesses ?? 0);
  const [found, ...others] = [0, -guesses, guesses].map((count) => (
    intersectionEntry(observer, target, rectangle(left, top + count * GUESS_PIXELS, width, height))
  ));
  requireKnownValues();
  if ((doubts && isUnknown(target, 'top')) || others.some(([, level]) => level !== found[1])) {
    refuse(target, 'top');
  }
  return found;
}

function computeIntersections() {
  const due = statesFor('intersect').filter(({ observer, targets, entries }) => {
    const waiting = entries.length;
    for (const [target, last] of targets) {
      const [entry, level] = sureIntersection(observer, target);
      if (level !== last) {
        targets.set(target, level);
        entries.push(entry);
      }
    }
    return waiting === 0 && entries.length > 0;
  });
  const deliver = ({ call, entries }) => entries.length > 0 && call(entries.splice(0));
  if (due.length > 0) {
    host.post(due[0].label, () => due.forEach(deliver), { carrier: true });
  }
}

steps.layout.push(deliverResizes);
steps.intersect.push(computeIntersections);

module.exports = completeGlobals({ ResizeObserver, IntersectionObserver });
