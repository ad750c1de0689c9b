// The elements behind a live collection. A loop reads one between its changes, so a read looks only
// at what has changed since the last, and not at the whole page.

const { findNearby, removeAt } = require('common/nearby');
const { NODE, childrenOf, isElement, lineage, parentOf, precedes, recent, subtree } =
  require('browser/dom/tree');

/**
 * @typedef {(element: PageNode) => boolean} Test it may look only at the tag and the classes
 * @typedef {{ root: PageNode, matches?: Test, elements: PageNode[], members: Set<PageNode>,
 *   changesSeen: number, nodesWalked: number }} Live
 */

/** @param {Live} live */
function rebuild(live) {
  const { root, matches } = live;
  const nodes = matches ? subtree(root).slice(1) : childrenOf(root);
  live.elements = nodes.filter(isElement).filter(matches ?? Boolean);
  live.members = new Set(live.elements);
  live.nodesWalked = nodes.length;
}

/** @param {Live} live @param {PageNode} node */
function belongs({ root, matches }, node) {
  return matches
    ? isElement(node) && matches(node) && lineage(parentOf(node)).includes(root)
    : parentOf(node) === root;
}

/** @param {Live} live @param {PageNode} element */
function drop({ elements, members }, element) {
  if (members.delete(element)) {
    removeAt(elements, findNearby(elements, (/** @type {PageNode} */ each) => each === element));
  }
}

/** @param {Live} live @param {PageNode} element */
function add({ elements, members }, element) {
  let low = 0;
  let high = elements.length;
  // Most go at an end, so the search tries the last, then the first, and only then halves.
  for (let tried = high - 1; low < high; tried = low === 0 ? 0 : (low + high) >> 1) {
    [low, high] = precedes(elements[tried], element) ? [tried + 1, high] : [low, tried];
  }
  elements.splice(low, 0, element);
  members.add(element);
}

/** Returns false where it is quicker to rebuild. @param {Live} live @param {any[]} changes */
function catchUp(live, changes) {
  const tops = changes.flatMap((change) => change.addedNodes?.concat(change.removedNodes) ?? []);
  const moved = tops.filter(isElement).flatMap((top) => (live.matches ? subtree(top) : top));
  if (moved.length > live.nodesWalked / 4) {
    return false;
  }
  // These all go first, since the search for a place counts on the order of the rest.
  moved.forEach((node) => drop(live, node));
  const reclassed = changes.filter((change) => change.attributeName).map(({ target }) => target);
  for (const node of moved.concat(reclassed)) {
    if (!belongs(live, node)) {
      drop(live, node);
    } else if (!live.members.has(node)) {
      add(live, node);
    }
  }
  return true;
}

/** In document order. The next call with the same key may change the array.
 * @param {PageNode} root @param {string} key @param {Test} [matches] else, just the children */
function liveElements(root, key, matches) {
  const all = (root[NODE].live ??= new Map());
  if (!all.has(key)) {
    all.set(key, { root, matches, changesSeen: -Infinity, nodesWalked: 0 });
  }
  const live = all.get(key);
  const missed = recent.count - live.changesSeen;
  const isFarBehind = missed > Math.min(recent.changes.length, live.nodesWalked);
  if (missed > 0 && (isFarBehind || !catchUp(live, recent.changes.slice(-missed)))) {
    rebuild(live);
  }
  live.changesSeen = recent.count;
  return live.elements;
}

/** @param {PageNode} root @param {string[]} tags */
const elementsOfTags = (root, tags) =>
  liveElements(root, `tags ${tags}`, (each) => tags.includes(each.localName));

module.exports = { liveElements, elementsOfTags };
