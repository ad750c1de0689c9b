// The one document.

const { PARENT, CLICK_TARGET, SEEN_FROM } = require('common/event-target');
const { completeGlobals, instanceOf } = require('common/names');
const { ParentNode, Text, Comment, DocumentFragment } = require('browser/dom/node');
const { createElement, registry } = require('browser/dom/element');
const { focusedElement } = require('browser/dom/focus');
const { childrenOf, domError } = require('browser/dom/tree');

// Loading and input change these. `builder` is there while the parser waits for a script.
const status = { readyState: 'loading', hidden: false, currentScript: null, builder: null };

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
    const element = this.querySelector('title') ?? this.head.appendChild(createElement('title'));
    element.textContent = text;
  }

  get forms() {
    return require('browser/dom/forms').collectionOf(this, 'form');
  }

  get images() {
    return require('browser/dom/forms').collectionOf(this, 'img');
  }

  get adoptedStyleSheets() {
    return require('browser/style/constructed').adoptedBy(this);
  }

  set adoptedStyleSheets(sheets) {
    require('browser/style/constructed').adopt(this, sheets);
  }

  get location() {
    return require('browser/navigation').location;
  }

  set location(address) {
    this.location.assign(address);
  }

  get URL() {
    return this.location.href;
  }

  get ownerDocument() {
    return null;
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
    const focused = focusedElement();
    return focused?.[SEEN_FROM]?.(this) ?? focused ?? this.body;
  }

  get scrollingElement() {
    return this.documentElement;
  }

  get defaultView() {
    return host.global;
  }

  createElement(tag) {
    if (!/^[a-z_:\u0080-\uffff][^\s/>]*$/i.test(tag)) {
      throw domError(`'${tag}' is not a valid tag name.`, 'InvalidCharacterError');
    }
    return registry.create(String(tag).toLowerCase()) ?? createElement(String(tag));
  }

  createEvent(kind) {
    return require('browser/old-events').createEvent(String(kind));
  }

  getAnimations() {
    return require('browser/style/web-animations').getAnimations(this, true);
  }

  hasFocus() {
    return !status.hidden;
  }

  write(...pieces) {
    require('browser/writing').write(pieces.join(''));
  }

  writeln(...pieces) {
    require('browser/writing').write(`${pieces.join('')}\n`);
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
    return require('browser/dom/markup').clone(node, deep, false);
  }

  [PARENT](event) {
    return event.type === 'load' ? null : host.global;
  }

  [CLICK_TARGET]() {
    return '0 document';
  }
}

completeGlobals({ Document });

module.exports = { Document, document: instanceOf('HTMLDocument', new Document()), status };
