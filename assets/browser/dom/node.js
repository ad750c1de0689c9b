// Node and its plain subclasses, as scripts see them.

const { EventTarget, PARENT } = require('common/event-target');
const { addMembers } = require('common/members');
const { completeGlobals } = require('common/names');
const { NodeList, HTMLCollection } = require('browser/dom/lists');
const tree = require('browser/dom/tree');

const { NODE, parentOf, childrenOf, isElement, siblingOf } = tree;

const TEXT_NODE = 3;
const COMMENT_NODE = 8;
const FRAGMENT_NODE = 11;

class Node extends EventTarget {
  constructor(type, fields) {
    super();
    tree.initNode(this, type, fields);
  }

  get nodeType() {
    return this[NODE].type;
  }

  get nodeName() {
    return this[NODE].name;
  }

  get parentNode() {
    return parentOf(this);
  }

  get parentElement() {
    return parentOf(this) && isElement(parentOf(this)) ? parentOf(this) : null;
  }

  get childNodes() {
    return NodeList.live(() => childrenOf(this));
  }

  get firstChild() {
    return childrenOf(this)[0] ?? null;
  }

  get lastChild() {
    return childrenOf(this).at(-1) ?? null;
  }

  get previousSibling() {
    return siblingOf(this, -1);
  }

  get nextSibling() {
    return siblingOf(this, 1);
  }

  get isConnected() {
    return tree.isConnected(this);
  }

  get ownerDocument() {
    return require('browser/dom/document').document;
  }

  get nodeValue() {
    return null;
  }

  // Only text and comments have a value to set.
  set nodeValue(value) {}

  get textContent() {
    return tree.textOf(this);
  }

  set textContent(value) {
    const text = String(value ?? '');
    tree.replaceAll(this, text ? [new Text(text)] : []);
  }

  getRootNode(options) {
    return (options?.composed ? tree.outerLineage : tree.lineage)(this).at(-1);
  }

  hasChildNodes() {
    return childrenOf(this).length > 0;
  }

  contains(other) {
    return Boolean(other) && tree.lineage(other).includes(this);
  }

  appendChild(node) {
    return this.insertBefore(node, null);
  }

  insertBefore(node, reference) {
    tree.insert(this, [node], reference);
    return node;
  }

  replaceChild(node, old) {
    tree.insert(this, [node], old, true);
    return old;
  }

  removeChild(node) {
    tree.requireChild(this, node);
    tree.detach(node);
    return node;
  }

  cloneNode(deep) {
    return require('browser/dom/markup').clone(this, deep);
  }

  [PARENT]() {
    return this[NODE].slot ?? parentOf(this);
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    return require('browser/dom/markup').summary(this);
  }
}

class CharacterData extends Node {
  get data() {
    return this[NODE].data;
  }

  set data(value) {
    const oldValue = this[NODE].data;
    this[NODE].data = String(value ?? '');
    tree.announce({ type: 'characterData', target: this, oldValue });
  }

  get length() {
    return this.data.length;
  }

  appendData(text) {
    this.data += text;
  }
}

for (const alias of ['nodeValue', 'textContent']) {
  const data = Object.getOwnPropertyDescriptor(CharacterData.prototype, 'data');
  Object.defineProperty(CharacterData.prototype, alias, data);
}

class Text extends CharacterData {
  constructor(data = '') {
    super(TEXT_NODE, { name: '#text', data: String(data) });
  }
}

class Comment extends CharacterData {
  constructor(data = '') {
    super(COMMENT_NODE, { name: '#comment', data: String(data) });
  }
}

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

// What elements and text have, for their place among siblings.
const childMembers = {
  get previousElementSibling() {
    return elementSibling(this, -1);
  },
  get nextElementSibling() {
    return elementSibling(this, 1);
  },
  get assignedSlot() {
    const isOpen = parentOf(this)?.[NODE].shadow?.[NODE].mode === 'open';
    return (isOpen && this[NODE].slot) || null;
  },
  remove() {
    tree.detach(this);
  },
  before(...values) {
    if (parentOf(this)) {
      tree.insert(parentOf(this), asNodes(values), this);
    }
  },
  after(...values) {
    if (parentOf(this)) {
      tree.insert(parentOf(this), asNodes(values), siblingOf(this, 1));
    }
  },
  replaceWith(...values) {
    if (parentOf(this)) {
      tree.insert(parentOf(this), asNodes(values), this, true);
    }
  },
};

function requireReceiver(node) {
  // As after `const $ = document.querySelector`.
  if (!node?.[NODE]) {
    throw new TypeError('Illegal invocation');
  }
  return node;
}

function collection(root, key, matches) {
  const { liveElements } = require('browser/dom/live');
  requireReceiver(root);
  return HTMLCollection.live(() => liveElements(root, key, matches));
}

class ParentNode extends Node {
  get children() {
    return (this[NODE].childList ??= collection(this, 'children'));
  }

  get childElementCount() {
    return require('browser/dom/live').liveElements(this, 'children').length;
  }

  get firstElementChild() {
    return childrenOf(this).find(isElement) ?? null;
  }

  get lastElementChild() {
    return childrenOf(this).findLast(isElement) ?? null;
  }

  append(...values) {
    tree.insert(this, asNodes(values), null);
  }

  prepend(...values) {
    tree.insert(this, asNodes(values), this.firstChild);
  }

  replaceChildren(...values) {
    tree.replaceAll(this, asNodes(values));
  }

  querySelector(selector) {
    const root = requireReceiver(this);
    return /^#[a-z][\w-]*$/i.test(selector)
      ? tree.findById(root, String(selector).slice(1))
      : tree.findBelow(root, require('browser/dom/selectors').matcher(selector));
  }

  querySelectorAll(selector) {
    const matches = require('browser/dom/selectors').matcher(selector);
    const descendants = tree.subtree(requireReceiver(this)).slice(1);
    return new NodeList(descendants.filter(isElement).filter(matches));
  }

  getElementById(id) {
    return tree.findById(requireReceiver(this), String(id));
  }

  getElementsByTagName(tag) {
    const name = String(tag).toLowerCase();
    return collection(this, `tag ${name}`, (each) => name === '*' || each.localName === name);
  }

  getElementsByClassName(names) {
    const wanted = names.trim().split(/\s+/);
    const matches = (each) => wanted.every((name) => tree.classesOf(each).includes(name));
    return collection(this, `class ${names}`, matches);
  }
}

class DocumentFragment extends ParentNode {
  constructor() {
    super(FRAGMENT_NODE, { name: '#document-fragment' });
  }
}

addMembers(CharacterData.prototype, childMembers);

// Of a document, and of a shadow root.
const adoptedStyleSheets = {
  get: (root) => require('browser/style/constructed').adoptedBy(root),
  set: (root, sheets) => require('browser/style/constructed').adopt(root, sheets),
};

module.exports = completeGlobals({
  Node, ParentNode, CharacterData, Text, Comment, DocumentFragment, childMembers,
  adoptedStyleSheets,
});
