// The one document.

const { PARENT, CLICK_TARGET, defineHandlers } = require('common/event-target');
const { addUnmodelled } = require('common/unmodelled');
const { ParentNode, Text, Comment, DocumentFragment } = require('browser/dom/node');
const { Element, HANDLED_EVENTS } = require('browser/dom/element');
const { focusedElement } = require('browser/dom/focus');
const { childrenOf } = require('browser/dom/tree');

// Loading and input change these.
const status = { readyState: 'loading', hidden: false, currentScript: null };

function partOf({ documentElement }, tag) {
  const parts = documentElement ? childrenOf(documentElement) : [];
  return parts.find((each) => each.localName === tag) ?? null;
}

class Document extends ParentNode {
  constructor() {
    super(9, { name: '#document' });
  }

  get documentElement() {
    return this.firstElementChild;
  }

  get head() {
    return partOf(this, 'head');
  }

  get body() {
    return partOf(this, 'body');
  }

  get title() {
    return this.querySelector('title')?.textContent ?? '';
  }

  set title(text) {
    const element = this.querySelector('title') ?? this.head.appendChild(new Element('title'));
    element.textContent = text;
  }

  get forms() {
    return require('browser/dom/forms').formsOf(this);
  }

  get location() {
    return require('browser/navigation').location;
  }

  get readyState() {
    return status.readyState;
  }

  get hidden() {
    return status.hidden;
  }

  get visibilityState() {
    return status.hidden ? 'hidden' : 'visible';
  }

  get currentScript() {
    return status.currentScript;
  }

  get activeElement() {
    return focusedElement() ?? this.body;
  }

  get scrollingElement() {
    return this.documentElement;
  }

  get defaultView() {
    return host.global;
  }

  createElement(tag) {
    return new Element(String(tag));
  }

  createTextNode(text) {
    return new Text(text);
  }

  createComment(text) {
    return new Comment(text);
  }

  createDocumentFragment() {
    return new DocumentFragment();
  }

  importNode(node, deep) {
    return node.cloneNode(deep);
  }

  [PARENT](event) {
    return event.type === 'load' ? null : host.global;
  }

  [CLICK_TARGET]() {
    return '0 document';
  }
}

defineHandlers(Document.prototype, `${HANDLED_EVENTS} readystatechange visibilitychange`);
addUnmodelled(Document.prototype, 'document', `
  write writeln createElementNS createEvent createRange createTreeWalker elementFromPoint
  execCommand fonts startViewTransition styleSheets cookie timeline getElementsByName hasFocus`);

module.exports = { Document, document: new Document(), status };
