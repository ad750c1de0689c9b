// Node and its plain subclasses, as scripts see them.

const { EventTarget, PARENT } = require('common/event-target');
const { completeGlobals } = require('common/names');
const { NodeList, HTMLCollection } = require('browser/dom/lists');
const { defineMembers } = require('browser/dom/members');
const tree = require('browser/dom/tree');

const { NODE, parentOf, childrenOf, isElement, siblingOf, lineage, outerLineage, insert } = tree;

class Node extends EventTarget {
  constructor(fields) {
    super();
    fields.parent = null;
    fields.children = [];
    Object.defineProperty(this, NODE, { value: fields });
  }

  [PARENT]() {
    return this[NODE].slot ?? parentOf(this);
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    return require('browser/dom/markup').summary(this);
  }
}

class CharacterData extends Node {}

class Text extends CharacterData {
  constructor(data = '') {
    super({ type: Node.TEXT_NODE, name: '#text', data: String(data) });
  }
}

class Comment extends CharacterData {
  constructor(data = '') {
    super({ type: Node.COMMENT_NODE, name: '#comment', data: String(data) });
  }
}

class DocumentFragment extends Node {
  constructor() {
    super({ type: Node.DOCUMENT_FRAGMENT_NODE, name: '#document-fragment' });
  }
}

// Only text and comments have any to set.
function setData(node, value) {
  const oldValue = node[NODE].data;
  if (oldValue !== undefined) {
    node[NODE].data = String(value ?? '');
    tree.announce({ type: 'characterData', target: node, oldValue });
  }
}

function setText(node, value) {
  const text = String(value ?? '');
  if (node instanceof CharacterData) {
    setData(node, text);
  } else {
    tree.replaceAll(node, text ? [new Text(text)] : []);
  }
}

function insertBefore(parent, node, reference) {
  insert(parent, [node], reference);
  return node;
}

defineMembers(['Node'], {
  nodeType: (node) => node[NODE].type,
  nodeName: (node) => node[NODE].name,
  parentNode: parentOf,
  parentElement: (node) => (parentOf(node) && isElement(parentOf(node)) ? parentOf(node) : null),
  childNodes: (node) => NodeList.live(() => childrenOf(node)),
  firstChild: (node) => childrenOf(node)[0] ?? null,
  lastChild: (node) => childrenOf(node).at(-1) ?? null,
  previousSibling: (node) => siblingOf(node, -1),
  nextSibling: (node) => siblingOf(node, 1),
  isConnected: tree.isConnected,
  ownerDocument: (node) =>
    (node[NODE].type === Node.DOCUMENT_NODE ? null : require('browser/dom/document').document),
  nodeValue: { get: (node) => node[NODE].data ?? null, set: setData },
  textContent: { get: (node) => node[NODE].data ?? tree.textOf(node), set: setText },
  getRootNode: (node, options) => (options?.composed ? outerLineage : lineage)(node).at(-1),
  hasChildNodes: (node) => childrenOf(node).length > 0,
  contains: (node, other) => Boolean(other) && lineage(other).includes(node),
  appendChild: (parent, node) => insertBefore(parent, node, null),
  insertBefore,
  replaceChild(parent, node, old) {
    insert(parent, [node], old, true);
    return old;
  },
  removeChild(parent, node) {
    tree.requireChild(parent, node);
    tree.detach(node);
    return node;
  },
  cloneNode: (node, deep) => require('browser/dom/markup').clone(node, deep),
});

defineMembers(['CharacterData'], {
  data: { get: (node) => node[NODE].data, set: setData },
  length: (node) => node[NODE].data.length,
  appendData: (node, text) => setData(node, node[NODE].data + text),
});

function asNodes(values) {
  return values.map((value) => (value?.[NODE] ? value : new Text(value)));
}

function elementSibling(node, offset) {
  let sibling = siblingOf(node, offset);
  while (sibling && !isElement(sibling)) {
    sibling = siblingOf(sibling, offset);
  }
  return sibling;
}

function insertBeside(node, values, reference, replaces) {
  if (parentOf(node)) {
    insert(parentOf(node), asNodes(values), reference, replaces);
  }
}

// For a node's place among its siblings.
defineMembers(['Element', 'CharacterData', 'Text'], {
  previousElementSibling: (node) => elementSibling(node, -1),
  nextElementSibling: (node) => elementSibling(node, 1),
  assignedSlot: (node) => (parentOf(node)?.shadowRoot && node[NODE].slot) || null,
  remove: tree.detach,
  before: (node, ...values) => insertBeside(node, values, node),
  after: (node, ...values) => insertBeside(node, values, siblingOf(node, 1)),
  replaceWith: (node, ...values) => insertBeside(node, values, node, true),
});

function collection(root, key, matches) {
  const { liveElements } = require('browser/dom/live');
  return HTMLCollection.live(() => liveElements(root, key, matches));
}

// For what is inside a node.
defineMembers(['Element', 'Document', 'DocumentFragment'], {
  children: (parent) => (parent[NODE].childList ??= collection(parent, 'children')),
  childElementCount: (parent) => parent.children.length,
  firstElementChild: (parent) => childrenOf(parent).find(isElement) ?? null,
  lastElementChild: (parent) => childrenOf(parent).findLast(isElement) ?? null,
  append: (parent, ...values) => insert(parent, asNodes(values), null),
  prepend: (parent, ...values) => insert(parent, asNodes(values), parent.firstChild),
  replaceChildren: (parent, ...values) => tree.replaceAll(parent, asNodes(values)),
  querySelector: (root, selector) => (/^#[a-z][\w-]*$/i.test(selector)
    ? tree.findById(root, String(selector).slice(1))
    : tree.findBelow(root, require('browser/dom/selectors').matcher(selector))),
  querySelectorAll(root, selector) {
    const matches = require('browser/dom/selectors').matcher(selector);
    return new NodeList(tree.subtree(root).slice(1).filter(isElement).filter(matches));
  },
  getElementById: (root, id) => tree.findById(root, String(id)),
  getElementsByTagName(root, tag) {
    const name = String(tag).toLowerCase();
    return collection(root, `tag ${name}`, (each) => name === '*' || each.localName === name);
  },
  getElementsByClassName(root, names) {
    const wanted = names.trim().split(/\s+/);
    const matches = (each) => wanted.every((name) => tree.classesOf(each).includes(name));
    return collection(root, `class ${names}`, matches);
  },
});

// Pages had functions of these names before nodes did, so a handler still finds the page's own.
const UNSCOPABLE = 'after append before prepend remove replaceChildren replaceWith slot'.split(' ');
Object.defineProperty(Node.prototype, Symbol.unscopables, {
  value: { __proto__: null, ...Object.fromEntries(UNSCOPABLE.map((name) => [name, true])) },
});

module.exports = completeGlobals({ Node, CharacterData, Text, Comment, DocumentFragment });
