// Margins. Those that touch, one above the other, collapse into one: two blocks with 20 px each
// stand 20 px apart, and a first child's top margin is also its parent's.

const { NODE, shownChildren, shownParent, isElement } = require('browser/dom/tree');
const { styleValue, lengthOf, isDrawn } = require('browser/style/updates');

const NO_EDGES = { top: 0, right: 0, bottom: 0, left: 0 };

/** @param {PageNode} element @param {string} pattern such as 'padding-*' @param {number} [room]
 * @returns {typeof NO_EDGES} */
function edgesOf(element, pattern, room, usual = NO_EDGES) {
  if (element[NODE].style.declared.size === 0) {
    return usual;
  }
  const edges = Object.entries(usual).map(([side, pixels]) => (
    [side, lengthOf(element, pattern.replace('*', side), room) ?? pixels]
  ));
  return Object.fromEntries(edges);
}

/** @param {PageNode} element @param {number} room */
function marginsOf(element, room) {
  const usual = host.recorded('tag-margins', element.localName)?.split(',').map(Number);
  const [top, right, bottom, left] = usual ?? [0, 0, 0, 0];
  return edgesOf(element, 'margin-*', room, { top, right, bottom, left });
}

/** @param {PageNode} element */
const isOutOfFlow = (element) => /absolute|fixed/.test(styleValue(element, 'position'));

/** @param {PageNode} node */
function isInFlow(node) {
  return isElement(node) ? isDrawn(node) && !isOutOfFlow(node) : isText(node);
}

/** @param {PageNode} node */
const isText = (node) => node.nodeType === 3 && node.data.trim() !== '';

/** Whether the margins of its children reach through one of its sides.
 * @param {PageNode} element @param {'top' | 'bottom'} side */
function isOpenAt(element, side) {
  const isOwnFlow = !isElement(shownParent(element)) || isOutOfFlow(element)
    || /auto|scroll|hidden/.test(styleValue(element, 'overflow-y'))
    || !/^(block|list-item)$/.test(element[NODE].style.display);
  const edges = [`padding-${side}`, `border-${side}-width`];
  const closers = side === 'top' ? edges : [...edges, 'height', 'min-height'];
  return !isOwnFlow && !closers.some((name) => lengthOf(element, name, 1));
}

/** Its top and bottom margins then touch each other. @param {PageNode} node @returns {boolean} */
function isEmpty(node) {
  return isElement(node) && isOpenAt(node, 'top') && isOpenAt(node, 'bottom')
    && shownChildren(node).filter(isInFlow).every(isEmpty);
}

/** All that touch the top of an element, from itself inwards.
 * @param {PageNode} element @param {number} room @returns {number[]} */
function marginsAtTop(element, room) {
  const margins = [marginsOf(element, room).top];
  for (const child of isOpenAt(element, 'top') ? shownChildren(element).filter(isInFlow) : []) {
    margins.push(...(isElement(child) ? marginsAtTop(child, room) : []));
    if (!isEmpty(child)) {
      break;
    }
    margins.push(marginsOf(child, room).bottom);
  }
  return margins;
}

/** @param {number[]} margins */
const collapsed = (margins) => Math.max(0, ...margins) + Math.min(0, ...margins);

module.exports = {
  NO_EDGES, edgesOf, marginsOf, marginsAtTop, collapsed, isOpenAt, isEmpty, isText,
};
