// Which numbers of a box can be trusted. Layout only stacks blocks, so in a row, a flex box, a grid
// or a table they would be made up, and a program that uses one is stopped.

const { NODE, shownParent, isElement, nameOf } = require('browser/dom/tree');
const { affectsLayout } = require('browser/style/properties');
const { requireKnownValues } = require('browser/style/unknown');
const { isAnimated, lengthOf, styleValue } = require('browser/style/updates');

/** @typedef {'left' | 'top' | 'width' | 'height' | 'filled'} Dimension */

/** How many lines of text, and how many boxes of a height that is not known, add up to a number.
 * @typedef {{ lines: number, guesses: number }} Doubts */

/** @typedef {{ doubts?: Partial<Record<Dimension, Doubts>> }} Box */

const HAS_OWN_STYLE = /^(h[4-6]|[uod]l|dd|pre|hr|blockquote|figure|fieldset|details)$/;

/** An element, and those that it is drawn inside. @param {PageNode} element
 * @returns {PageNode[]} */
function shownLineage(element) {
  const parent = shownParent(element);
  return parent && isElement(parent) ? [element, ...shownLineage(parent)] : [element];
}

/** @param {PageNode} element */
const displayOf = (element) => element[NODE].style.display;

/** @param {PageNode} element */
const arrangesChildren = (element) => /flex|grid|table/.test(displayOf(element));

/** Whether the height that it takes up in its parent is not known. @param {PageNode} element */
function isGuessed(element) {
  const hasOwnStyle = HAS_OWN_STYLE.test(element.localName) && !styleValue(element, 'margin-top');
  const isUnsized = arrangesChildren(element) && lengthOf(element, 'height') === undefined;
  return hasOwnStyle || isUnsized || displayOf(element).startsWith('inline')
    || /left|right/.test(styleValue(element, 'float'));
}

/** Whether it is somewhere else than under the block before it. @param {PageNode} element */
function isMoved(element) {
  const { isModal, isPopoverOpen } = element[NODE];
  /** @param {string} name */
  const moves = (name) => /^(transform|translate|scale)$/.test(name) || affectsLayout(name);
  const floats = isModal || isPopoverOpen || /left|right/.test(styleValue(element, 'float'));
  const isFromEnd = ['right', 'bottom'].some((side) => lengthOf(element, side, 0) !== undefined);
  const parent = shownParent(element);
  return isAnimated(element, moves) || floats || isFromEnd
    || (isElement(parent) && arrangesChildren(parent));
}

/** Whether it has that size wherever it stands.
 * @param {PageNode} element @param {'width' | 'height'} side */
function hasOwnSize(element, side) {
  const grows = ['flex', 'flex-grow', 'flex-basis'].some((name) => styleValue(element, name));
  const isGiven = lengthOf(element, side) !== undefined && displayOf(element) !== 'inline';
  return (isGiven || Boolean(element[NODE].size)) && !grows && !isAnimated(element, affectsLayout);
}

/** Whether its content decides its width. @param {PageNode} element */
function shrinksToFit(element) {
  const isPlaced = /absolute|fixed/.test(styleValue(element, 'position'));
  const fits = isPlaced || /^(inline|table)/.test(displayOf(element)) || isMoved(element);
  return fits && !(styleValue(element, 'width') && displayOf(element) !== 'inline');
}

/** @param {PageNode} element @returns {boolean} */
function hasRoughWidth(element) {
  const parent = shownParent(element);
  const followsParent = isElement(parent) && hasRoughWidth(parent);
  const isIndented = HAS_OWN_STYLE.test(parent.localName) && !styleValue(parent, 'padding-left');
  return !hasOwnSize(element, 'width')
    && (shrinksToFit(element) || isMoved(element) || followsParent || isIndented);
}

/** @param {PageNode} element */
function isMovedSideways(element) {
  const isCentred = styleValue(element, 'margin-left') === 'auto';
  const isIndented = HAS_OWN_STYLE.test(shownParent(element).localName);
  return isCentred || isIndented || displayOf(element).startsWith('inline') || isMoved(element);
}

/** Whether a number could be anything.
 * @param {PageNode} element @param {Dimension} dimension */
function isUnknown(element, dimension) {
  const around = shownLineage(element);
  if (dimension === 'left' || dimension === 'top') {
    return around.some(dimension === 'left' ? isMovedSideways : isMoved);
  }
  if (dimension === 'width') {
    return hasRoughWidth(element);
  }
  const isSized = dimension === 'height' && hasOwnSize(element, 'height');
  const isFitted = displayOf(element).startsWith('inline') || isMoved(element);
  return !isSized && (isFitted || arrangesChildren(element));
}

/** @param {PageNode} element @param {Dimension} dimension @returns {never} */
function refuse(element, dimension) {
  const name = dimension === 'filled' ? 'height' : dimension;
  return host.notModelled(`the layout that gives ${nameOf(element)} its ${name}`);
}

/** The program is about to use that number of a box.
 * @param {PageNode} element @param {Box} box @param {Dimension} dimension */
function vouchFor(element, { doubts }, dimension) {
  requireKnownValues();
  if (doubts && (doubts[dimension]?.guesses || isUnknown(element, dimension))) {
    refuse(element, dimension);
  }
  if (doubts?.[dimension]?.lines) {
    host.note('simulated-layout');
  }
}

module.exports = { shownLineage, isGuessed, isUnknown, refuse, vouchFor };
