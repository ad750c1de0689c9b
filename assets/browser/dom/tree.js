// The tree behind every node, and the few operations that change it. What scripts see is built on
// these, so that observers and the renderer hear of each change exactly once.

const NODE = Symbol('node');
const ELEMENT = 1;
const DOCUMENT = 9;
const FRAGMENT = 11;

// Each is told of every change: (record), as a MutationRecord has it.
const watchers = [];
// Each is told of every element that joins the document: (element).
const greeters = [];
// Each is told of a change after the watchers and greeters, and may run the program: (record).
const followers = [];
// Each is told of nodes that are about to leave their parent, and may run the program: (nodes).
const leaveWatchers = [];

// Custom elements whose callbacks are due when the change that is under way is complete.
let reactions = { depth: 0, due: [] };

// The elements of the document and its shadow trees, by id. Each entry is a set.
const byId = new Map();
// The last changes to children and classes, and a count of all, by which a live list keeps up.
const recent = { changes: [], count: 0 };
const MOST_RECENT = 500;

const parentOf = (node) => node[NODE].parent;
const childrenOf = (node) => node[NODE].children;
const isElement = (node) => node[NODE].type === ELEMENT;
const attributeOf = (element, name) => element[NODE].attributes.get(name) ?? null;
const classesOf = (element) => attributeOf(element, 'class')?.match(/\S+/g) ?? [];

// What holds the nodes of an element's markup. A template keeps them apart from the page.
function holderOf(node) {
  if (node[NODE].name !== 'TEMPLATE') {
    return node;
  }
  node[NODE].content ??= new (require('browser/dom/node').DocumentFragment)();
  node[NODE].content[NODE].isInert = true;
  return node[NODE].content;
}

// Among its siblings. Programs mostly work at one end of a list, or walk along it.
function indexOf(node) {
  const state = node[NODE];
  const siblings = childrenOf(state.parent);
  if (siblings[state.index] !== node) {
    state.index = siblings[0] === node ? 0 : siblings.lastIndexOf(node);
  }
  return state.index;
}

function siblingOf(node, offset) {
  const sibling = parentOf(node) && childrenOf(parentOf(node))[indexOf(node) + offset];
  if (sibling) {
    sibling[NODE].index = node[NODE].index + offset;
  }
  return sibling ?? null;
}

// The node itself comes first.
function lineage(node) {
  const nodes = [];
  for (let step = node; step; step = parentOf(step)) {
    nodes.push(step);
  }
  return nodes;
}

const rootOf = (node) => lineage(node).at(-1);

// In document order, the node itself first.
function subtree(node, nodes = []) {
  nodes.push(node);
  childrenOf(node).forEach((child) => subtree(child, nodes));
  return nodes;
}

// The first element below a node, in document order, that passes a test; or null.
function findBelow(node, passes) {
  for (const child of childrenOf(node)) {
    const found = isElement(child) && (passes(child) ? child : findBelow(child, passes));
    if (found) {
      return found;
    }
  }
  return null;
}

function fileById(element, id, isPresent) {
  if (!id) {
    return;
  }
  const elements = byId.get(id) ?? new Set();
  elements[isPresent ? 'add' : 'delete'](element);
  byId[elements.size > 0 ? 'set' : 'delete'](id, elements);
}

function findById(node, id) {
  const candidates = isConnected(node) ? [...byId.get(id) ?? []] : undefined;
  if (!candidates || candidates.length > 1) {
    return findBelow(node, (element) => id !== '' && attributeOf(element, 'id') === id);
  }
  const above = candidates.flatMap((element) => lineage(parentOf(element)));
  return above.includes(node) ? candidates[0] : null;
}

// These two go on through shadow roots and their hosts.
function outerLineage(node) {
  const nodes = [];
  for (let step = node; step; step = step[NODE].parent ?? step[NODE].host) {
    nodes.push(step);
  }
  return nodes;
}

function elementsIn(nodes, elements = []) {
  nodes.forEach((node) => {
    const { type, shadow, children } = node[NODE];
    if (type === ELEMENT) {
      elements.push(node);
    }
    elementsIn(shadow ? [shadow, ...children] : children, elements);
  });
  return elements;
}

// These two give the tree as drawn: a host shows its shadow tree, and a slot what it is given.
function shownChildren(node) {
  const { shadow, assigned } = node[NODE];
  return assigned?.length > 0 ? assigned : childrenOf(shadow ?? node);
}

// Null for a node that is left out.
function shownParent(node) {
  const parent = parentOf(node);
  if (parent?.[NODE].shadow) {
    return node[NODE].slot ?? null;
  }
  return parent?.[NODE].assigned?.length > 0 ? null : (parent?.[NODE].host ?? parent);
}

function isConnected(node) {
  let state = node[NODE];
  while (state.parent ?? state.host) {
    state = (state.parent ?? state.host)[NODE];
  }
  return state.type === DOCUMENT;
}

// Whether one node comes before another of the same tree.
function precedes(first, second) {
  const [ours, theirs] = [first, second].map((node) => outerLineage(node).reverse());
  const depth = ours.findIndex((node, index) => node !== theirs[index]);
  if (depth <= 0 || !theirs[depth]) {
    return depth < 0;
  }
  // A shadow root has no parent, and comes before its host's children.
  const placeOf = (node) => (parentOf(node) ? indexOf(node) : -1);
  return placeOf(ours[depth]) < placeOf(theirs[depth]);
}

// A short name for the user to know an element by.
function nameOf(element) {
  const id = attributeOf(element, 'id');
  return id ? `#${id}` : [element.localName, ...classesOf(element)].join('.');
}

// Makes a function one change, after which the reactions that it has made due are run.
function reacting(change) {
  return (...args) => {
    reactions.depth++;
    try {
      return change(...args);
    } finally {
      if (--reactions.depth === 0 && reactions.due.length > 0) {
        reactions.due.splice(0).forEach((react) => react());
      }
    }
  };
}

function whenChanged(react) {
  reactions.due.push(react);
}

// Code of the program's that runs in the middle of a change makes changes of its own.
function apart(action) {
  const outer = reactions;
  reactions = { depth: 0, due: [] };
  try {
    action();
  } finally {
    reactions = outer;
  }
}

function textOf(node) {
  const texts = subtree(node).filter((each) => each.nodeType === 3);
  return texts.map((text) => text[NODE].data).join('');
}

function announce(record) {
  if (record.type === 'childList' || record.attributeName === 'class') {
    recent.count++;
    if (recent.changes.push(record) > MOST_RECENT) {
      recent.changes.shift();
    }
  }
  watchers.forEach((watcher) => watcher(record));
}

function domError(message, name) {
  return new (require('common/dom-exception').DOMException)(message, name);
}

// `call` is such as 'Element.attachShadow'. With no name, it is a TypeError.
function failure(call, problem, name) {
  const [className, method] = call.split('.');
  const message = `Failed to execute '${method}' on '${className}': ${problem}`;
  return name ? domError(message, name) : new TypeError(message);
}

function requireNode(value) {
  if (!value?.[NODE]) {
    throw new TypeError("The parameter is not of type 'Node'.");
  }
}

// The one change that there is to a list of children.
function splice(parent, index, count, addedNodes) {
  const children = childrenOf(parent);
  const removedNodes = children.splice(index, count, ...addedNodes);
  parent[NODE].places = undefined;
  removedNodes.forEach((node) => (node[NODE].parent = null));
  addedNodes.forEach((node, nth) => Object.assign(node[NODE], { parent, index: index + nth }));
  if (removedNodes.length + addedNodes.length === 0) {
    return;
  }
  const previousSibling = children[index - 1] ?? null;
  const nextSibling = children[index + addedNodes.length] ?? null;
  const record = {
    type: 'childList', target: parent, addedNodes, removedNodes, previousSibling, nextSibling,
  };
  const isInPage = isConnected(parent);
  const left = isInPage ? elementsIn(removedNodes) : [];
  const joined = isInPage ? elementsIn(addedNodes) : [];
  left.forEach((element) => fileById(element, attributeOf(element, 'id'), false));
  joined.forEach((element) => fileById(element, attributeOf(element, 'id'), true));
  announce(record);
  apart(() => {
    joined.forEach((element) => greeters.forEach((greet) => greet(element)));
    followers.forEach((follower) => follower(record));
  });
}

function announceLeaving(nodes) {
  if (nodes.length > 0) {
    apart(() => leaveWatchers.forEach((watcher) => watcher(nodes)));
  }
}

function detach(node) {
  announceLeaving(parentOf(node) ? [node] : []);
  const parent = parentOf(node);
  if (parent) {
    splice(parent, indexOf(node), 1, []);
  }
}

// Frees nodes from where they are, to go into `parent`. A fragment gives up its children.
function takeAll(parent, nodes) {
  return nodes.flatMap((node) => {
    const holdsOthers = node[NODE].children.length > 0 || node[NODE].shadow;
    if (node === parent || (holdsOthers && outerLineage(parent).includes(node))) {
      throw domError('The new child element contains the parent.', 'HierarchyRequestError');
    }
    if (node[NODE].type === DOCUMENT || parent[NODE].data !== undefined) {
      throw domError('This node type does not support this method.', 'HierarchyRequestError');
    }
    if (node[NODE].type !== FRAGMENT) {
      detach(node);
      return [node];
    }
    const children = [...childrenOf(node)];
    splice(node, 0, children.length, []);
    return children;
  });
}

function requireChild(parent, child) {
  requireNode(child);
  if (parentOf(child) !== parent) {
    throw domError('The node is not a child of this node.', 'NotFoundError');
  }
}

// Puts nodes before `reference`, or last when that is null; `replaces` takes it out as well.
function insert(parent, nodes, reference, replaces = false) {
  nodes.forEach(requireNode);
  let before = reference ?? null;
  if (before) {
    requireChild(parent, before);
  }
  const moves = nodes.includes(before);
  while (nodes.includes(before)) {
    before = siblingOf(before, 1);
  }
  announceLeaving(replaces ? [before] : []);
  const added = takeAll(parent, nodes);
  const index = before ? childrenOf(parent).indexOf(before) : childrenOf(parent).length;
  splice(parent, index, replaces && !moves ? 1 : 0, added);
}

function replaceAll(parent, nodes) {
  announceLeaving(childrenOf(parent));
  const added = takeAll(parent, nodes);
  splice(parent, 0, childrenOf(parent).length, added);
}

// A value of null removes the attribute.
function changeAttribute(element, name, value) {
  const oldValue = attributeOf(element, name);
  if (value === null && oldValue === null) {
    return;
  }
  if (value === null) {
    element[NODE].attributes.delete(name);
  } else {
    element[NODE].attributes.set(name, value);
  }
  if (name === 'id' && isConnected(element)) {
    fileById(element, oldValue, false);
    fileById(element, value, true);
  }
  const record = { type: 'attributes', target: element, attributeName: name, oldValue };
  announce(record);
  apart(() => followers.forEach((follower) => follower(record)));
}

module.exports = {
  NODE,
  watchers,
  greeters,
  followers,
  leaveWatchers,
  parentOf,
  childrenOf,
  isElement,
  attributeOf,
  classesOf,
  holderOf,
  siblingOf,
  lineage,
  rootOf,
  subtree,
  elementsIn,
  findBelow,
  findById,
  recent,
  outerLineage,
  shownChildren,
  shownParent,
  isConnected,
  precedes,
  nameOf,
  reacting,
  whenChanged,
  textOf,
  announce,
  domError,
  failure,
  detach: reacting(detach),
  requireChild,
  insert: reacting(insert),
  replaceAll: reacting(replaceAll),
  changeAttribute: reacting(changeAttribute),
};
