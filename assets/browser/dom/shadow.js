// Shadow roots and slots, and how events cross them.

const { Event, STATE } = require('common/event');
const { PARENT, SEEN_FROM, fire } = require('common/event-target');
const { addMembers } = require('common/members');
const { completeGlobals } = require('common/names');
const { eventLabel } = require('browser/event-tasks');
const { focusedElement } = require('browser/dom/focus');
const { defineMembers } = require('browser/dom/members');
const { afterObservers } = require('browser/dom/mutations');
const { DocumentFragment, Node } = require('browser/dom/node');
const { markStale } = require('browser/style/updates');
const tree = require('browser/dom/tree');

const { NODE, attributeOf, childrenOf, failure, isElement, outerLineage, rootOf, subtree } = tree;

const HOSTS =
  /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

/** From outside its shadow tree, a node is seen as that tree's host.
 * @param {PageNode} node @param {any} viewer @returns {PageNode} */
function seenFrom(node, viewer, isHidden = (/** @type {PageNode} */ root) => Boolean(root)) {
  const around = viewer?.[NODE] ? outerLineage(viewer) : [];
  const hides = (/** @type {PageNode} */ each) =>
    each[NODE].host && isHidden(each) && !around.includes(each);
  return outerLineage(node).findLast(hides)?.[NODE].host ?? node;
}

class ShadowRoot extends DocumentFragment {
  /** @this {PageNode} @param {{ composed: boolean }} event @param {PageNode} target */
  [PARENT](event, target) {
    return event.composed || rootOf(target) !== this ? this[NODE].host : null;
  }
}

defineMembers(['ShadowRoot'], {
  host: (/** @type {PageNode} */ root) => root[NODE].host,
  mode: (/** @type {PageNode} */ root) => root[NODE].mode,
  innerHTML: 'browser/dom/markup',
  adoptedStyleSheets: 'browser/style/constructed',
  /** @param {PageNode} root */
  activeElement(root) {
    const seen = focusedElement() && seenFrom(focusedElement(), root);
    return seen && rootOf(seen) === root ? seen : null;
  },
});

/** @param {PageNode} element @param {{ mode?: string, [option: string]: unknown }} options */
function attachShadow(element, { mode = '', ...options } = {}) {
  if (!/^(open|closed)$/.test(mode)) {
    throw failure('Element.attachShadow', "it needs a mode, 'open' or 'closed'.");
  }
  if (element[NODE].shadow || !HOSTS.test(element.localName)) {
    const problem = element[NODE].shadow
      ? 'Shadow root cannot be created on a host which already hosts a shadow tree.'
      : 'This element does not support attachShadow';
    throw failure('Element.attachShadow', problem, 'NotSupportedError');
  }
  if (options.delegatesFocus || options.clonable || options.slotAssignment === 'manual') {
    host.notModelled('this option of attachShadow');
  }
  const root = new ShadowRoot();
  Object.assign(root[NODE], { host: element, mode });
  element[NODE].shadow = root;
  tree.announce({ type: 'state', target: element });
  return root;
}

/** Each of the host's children goes to the first slot with its name. @param {PageNode} root */
function assignSlots(root) {
  /** @type {PageNode[]} */
  const slots = subtree(root).filter((/** @type {PageNode} */ node) => node[NODE].name === 'SLOT');
  /** @type {PageNode[]} */
  const children = childrenOf(root[NODE].host);
  for (const child of children.filter((node) => isElement(node) || node.nodeType === 3)) {
    const name = (isElement(child) && attributeOf(child, 'slot')) || '';
    child[NODE].slot = slots.find((slot) => (attributeOf(slot, 'name') ?? '') === name);
  }
  for (const slot of slots) {
    const old = slot[NODE].assigned ?? [];
    const assigned = children.filter((child) => child[NODE].slot === slot);
    slot[NODE].assigned = assigned;
    if (old.length !== assigned.length || assigned.some((node, index) => node !== old[index])) {
      markStale(slot);
      slot[NODE].fireChange ??= () => fire(slot, 'slotchange', 'Event', { bubbles: true });
      afterObservers(slot[NODE].fireChange, eventLabel(slot, 'slotchange', 'microtask'));
    }
  }
}

/** @param {PageNode} slot @param {{ flatten?: boolean }} options @returns {PageNode[]} */
function assignedNodes(slot, options = {}) {
  /** @param {PageNode} node */
  const flat = (node) => (node[NODE].assigned ? assignedNodes(node, options) : node);
  return options.flatten ? tree.shownChildren(slot).flatMap(flat) : [...slot[NODE].assigned ?? []];
}

/** @param {PageNode} slot @param {{ flatten?: boolean }} options */
const assignedElements = (slot, options) => assignedNodes(slot, options).filter(isElement);

tree.watchers.push((/** @type {any} */ { type, target, attributeName, removedNodes = [] }) => {
  if (type === 'childList' || /^(slot|name)$/.test(attributeName)) {
    removedNodes.forEach((/** @type {PageNode} */ node) => (node[NODE].slot = undefined));
    const holder = type === 'childList' ? target : tree.parentOf(target);
    const roots = [holder?.[NODE].shadow, rootOf(target)];
    roots.filter((root) => root?.[NODE].host).forEach(assignSlots);
  }
});

// Until a page has a shadow root, events need not pay for these.
addMembers(Node.prototype, {
  /** @param {any} viewer */
  [SEEN_FROM](viewer) {
    return seenFrom(this, viewer);
  },
});
addMembers(Event.prototype, {
  /** @this {any} */
  composedPath() {
    const { path, currentTarget } = this[STATE];
    const isClosed = (/** @type {PageNode} */ root) => root[NODE].mode === 'closed';
    return path.filter((/** @type {any} */ step) => {
      return !step[NODE] || seenFrom(step, currentTarget, isClosed) === step;
    });
  },
});

module.exports = completeGlobals({ ShadowRoot, attachShadow, assignedNodes, assignedElements });
