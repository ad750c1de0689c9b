// When style and layout are worked out. A change only marks them as stale. They are brought up to
// date by the next frame, or sooner if the program asks for something that depends on them.

const {
  NODE, isElement, isConnected, outerLineage, elementsIn, parentOf, rootOf, greeters, watchers,
} = require('browser/dom/tree');
const { restyle, usualDisplay, holdsSheet, selectorsUse, sheets } =
  require('browser/style/restyle');

// Selectors by which an element's style depends on its siblings, and on its place or its contents.
const OF_SIBLINGS = /[+~]/;
const OF_STRUCTURE = /[+~]|-child|-of-type|:empty/;

const viewport = { width: 800, height: 600 };
// `version` counts the changes that layout has to follow, and `settled` is the last that it has.
const layout = { version: 1, settled: 0 };
/** @type {Set<PageNode>} Each stands for all below it too. */
const stale = new Set();
let changedAt = 0;

function markAllStale() {
  sheets.clear();
  layout.version++;
  stale.add(require('browser/dom/document').document.documentElement);
}

/** What is in a shadow tree can pass its style to its host's children.
 * @param {PageNode} node */
function markStale(node) {
  const element = rootOf(node)[NODE].host ?? node;
  if (isElement(element)) {
    stale.add(element);
  }
}

/** An element that leaves the page loses its style, and with it its transitions.
 * @param {PageNode} element */
function forget(element) {
  const state = element[NODE];
  stale.delete(element);
  if (holdsSheet(element)) {
    markAllStale();
  }
  state.style = undefined;
  state.hasChanged = false;
  for (const effects of [state.transitions, state.animations]) {
    effects?.forEach((/** @type {{ cancel: Action }} */ effect) => effect.cancel());
  }
  state.transitions = undefined;
  state.animations = undefined;
}

/** @param {{ type: string, target: PageNode, attributeName?: string, addedNodes?: PageNode[],
 *   removedNodes?: PageNode[] }} change */
function onChange({ type, target, attributeName, addedNodes = [], removedNodes = [] }) {
  if (!isConnected(target)) {
    return;
  }
  changedAt = host.now();
  const isOfContent = type === 'childList' || type === 'characterData';
  const element = type === 'characterData' ? parentOf(target) : target;
  elementsIn(removedNodes).forEach(forget);
  addedNodes.filter(isElement).forEach(markStale);
  layout.version += Number(isOfContent);
  target[NODE].hasChanged ||= !isOfContent;
  if (holdsSheet(element)) {
    markAllStale();
  } else if (isOfContent) {
    if (target[NODE].host || selectorsUse(OF_STRUCTURE)) {
      markStale(element);
    }
  } else {
    markStale(element);
    if (attributeName !== 'style' && selectorsUse(OF_SIBLINGS)) {
      markStale(parentOf(element));
    }
  }
}

/** @param {PageNode} node */
const isStale = (node) => stale.has(node);

/** @param {PageNode} node */
const isAffected = (node) => !isElement(node) || outerLineage(node).some(isStale);

function updateStyle() {
  const all = [...stale].filter((element) => element && isConnected(element));
  const outermost = all.filter((element) => !outerLineage(element).slice(1).some(isStale));
  stale.clear();
  for (const element of outermost) {
    // Restyling can move the version on too, so that is read only afterwards.
    const affectsLayout = restyle(element);
    layout.version += Number(affectsLayout);
  }
}

/** Returns whether layout was stale. */
function updateLayout() {
  updateStyle();
  const wasStale = layout.settled !== layout.version;
  layout.settled = layout.version;
  return wasStale;
}

/** Chromium skips this unless the element itself is affected, and otherwise does the whole page.
 * @param {string} api @param {PageNode} element */
function forceStyle(api, element) {
  if (stale.size > 0 && isConnected(element) && isAffected(element)) {
    host.markForced(api, false);
    updateStyle();
  }
}

/** @param {string} api @param {PageNode} element */
function forceLayout(api, element) {
  const hasStaleStyle = stale.size > 0;
  if (!isConnected(element)) {
    return;
  }
  // The step comes first where it can, so that what the new style sets off is seen to follow it.
  if (layout.settled !== layout.version) {
    host.markForced(api, true);
    updateLayout();
  } else if (hasStaleStyle) {
    host.markForced(api, updateLayout());
  }
}

/** For a state that only selectors can see, such as :hover. @param {RegExp} pseudoClasses */
function noteState(pseudoClasses) {
  if (selectorsUse(pseudoClasses)) {
    changedAt = host.now();
    stale.add(require('browser/dom/document').document.documentElement);
    require('browser/rendering').invalidate();
  }
}

/** As of the last update, and in mid-transition if it is in one. '' where nothing sets it.
 * @param {PageNode} element @param {string} name @returns {string} */
function styleValue(element, name) {
  const { style, transitions } = element[NODE];
  const moving = transitions?.get(name);
  if (moving || !style?.declared.has(name)) {
    return moving?.value() ?? '';
  }
  return require('browser/style/values').computedValue(style, name);
}

/** Undefined when the element does not set it.
 * @param {PageNode} element @param {string} name @param {number} [whole] for a percentage
 * @returns {number | undefined} */
function lengthOf(element, name, whole) {
  const value = styleValue(element, name);
  return value ? require('browser/style/lengths').pixelsOf(value, whole) : undefined;
}

/** Whether an animation decides the value of a property now.
 * @param {PageNode} element @param {(name: string) => boolean} isWanted */
function isAnimated(element, isWanted) {
  return [...element[NODE].effects ?? []].some(
    ({ phase, staysOn, properties }) => (phase !== 'after' || staysOn) && properties.some(isWanted),
  );
}

/** As of the last update, whatever is above it. @param {PageNode} element */
function isDrawn(element) {
  return (element[NODE].style?.display ?? usualDisplay(element)) !== 'none';
}

/** @param {PageNode} element */
function isVisible(element) {
  if (isAffected(element)) {
    updateStyle();
  }
  return Boolean(element[NODE].style?.isRendered);
}

watchers.push(onChange);
greeters.push((/** @type {PageNode} */ element) => holdsSheet(element) && markAllStale());

module.exports = {
  viewport, layout, markAllStale, markStale, updateStyle, updateLayout, forceStyle, forceLayout,
  noteState, styleValue, lengthOf, isDrawn, isVisible, isAnimated, timeOfChange: () => changedAt,
};
