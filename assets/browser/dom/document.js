// The one document.

const { PARENT, CLICK_TARGET, SEEN_FROM } = require('common/event-target');
const { addClassMembers } = require('common/members');
const { completeGlobals, instanceOf } = require('common/names');
const { ParentNode, Text, Comment, DocumentFragment, adoptedStyleSheets } =
  require('browser/dom/node');
const { createElement, registry, NAMESPACES } = require('browser/dom/element');
const { focusedElement } = require('browser/dom/focus');
const { childrenOf, domError } = require('browser/dom/tree');

// Loading and input change these. `builder` is there while the parser waits for a script.
const status = { readyState: 'loading', hidden: false, currentScript: null, builder: null };

function partOf({ documentElement }, tag) {
  const parts = documentElement ? childrenOf(documentElement) : [];
  return parts.find((each) => each.localName === tag) ?? null;
}

function validName(tag) {
  if (!/^[a-z_:\u0080-\uffff][^\s/>]*$/i.test(tag)) {
    throw domError(`'${tag}' is not a valid tag name.`, 'InvalidCharacterError');
  }
  return String(tag);
}

const createHtmlElement = (tag) => registry.create(tag.toLowerCase()) ?? createElement(tag);

class Document extends ParentNode {
  constructor() {
    super(9, { name: '#document' });
  }
}

addClassMembers(Document.prototype, {
  documentElement: { get: (page) => page.firstElementChild },
  head: { get: (page) => partOf(page, 'head') },
  body: { get: (page) => partOf(page, 'body') },
  title: {
    get: (page) => page.querySelector('title')?.textContent ?? '',
    set(page, text) {
      const element = page.querySelector('title') ?? page.head.appendChild(createElement('title'));
      element.textContent = text;
    },
  },
  forms: { get: (page) => require('browser/dom/forms').collectionOf(page, 'form') },
  images: { get: (page) => require('browser/dom/forms').collectionOf(page, 'img') },
  adoptedStyleSheets,
  location: {
    get: () => require('browser/navigation').location,
    set: (page, address) => page.location.assign(address),
  },
  URL: { get: (page) => page.location.href },
  ownerDocument: { get: () => null },
  readyState: { get: () => status.readyState },
  hidden: { get: () => status.hidden },
  visibilityState: { get: () => (status.hidden ? 'hidden' : 'visible') },
  currentScript: { get: () => status.currentScript },
  activeElement: {
    get: (page) => focusedElement()?.[SEEN_FROM]?.(page) ?? focusedElement() ?? page.body,
  },
  scrollingElement: { get: (page) => page.documentElement },
  defaultView: { get: () => host.global },
  createElement: (tag) => createHtmlElement(validName(tag)),
  createElementNS(namespace, tag) {
    if (namespace === NAMESPACES.svg) {
      return createElement(validName(tag), true);
    }
    return namespace === NAMESPACES.html
      ? createHtmlElement(validName(tag))
      : host.notModelled(`an element in the namespace ${namespace}`);
  },
  createEvent: (kind) => require('browser/old-events').createEvent(String(kind)),
  getAnimations() {
    return require('browser/style/web-animations').getAnimations(this, true);
  },
  hasFocus: () => !status.hidden,
  write: (...pieces) => require('browser/writing').write(pieces.join('')),
  writeln: (...pieces) => require('browser/writing').write(`${pieces.join('')}\n`),
  createTextNode: (text) => new Text(text),
  createComment: (text) => new Comment(text),
  createDocumentFragment: () => new DocumentFragment(),
  importNode: (node, deep) => require('browser/dom/markup').clone(node, deep, false),
  [PARENT]: (event) => (event.type === 'load' ? null : host.global),
  [CLICK_TARGET]: () => '0 document',
});

completeGlobals({ Document });

module.exports = { Document, document: instanceOf('HTMLDocument', new Document()), status };
