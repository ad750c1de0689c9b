// The one document.

const { PARENT, CLICK_TARGET, SEEN_FROM } = require('common/event-target');
const { completeGlobals, instanceOf } = require('common/names');
const { defineMembers } = require('browser/dom/members');
const { Node, Text, Comment, DocumentFragment } = require('browser/dom/node');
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

class Document extends Node {
  constructor() {
    super({ type: Node.DOCUMENT_NODE, name: '#document' });
  }

  [PARENT](event) {
    return event.type === 'load' ? null : host.global;
  }

  [CLICK_TARGET]() {
    return '0 document';
  }
}

defineMembers(['Document', 'HTMLDocument'], {
  documentElement: (page) => page.firstElementChild,
  head: (page) => partOf(page, 'head'),
  body: (page) => partOf(page, 'body'),
  title: {
    get: (page) => page.querySelector('title')?.textContent ?? '',
    set(page, text) {
      const element = page.querySelector('title') ?? page.head.appendChild(createElement('title'));
      element.textContent = text;
    },
  },
  location: {
    get: () => require('browser/navigation').location,
    set: (page, address) => page.location.assign(address),
  },
  URL: (page) => page.location.href,
  readyState: () => status.readyState,
  hidden: () => status.hidden,
  visibilityState: () => (status.hidden ? 'hidden' : 'visible'),
  currentScript: () => status.currentScript,
  activeElement: (page) => focusedElement()?.[SEEN_FROM]?.(page) ?? focusedElement() ?? page.body,
  scrollingElement: (page) => page.documentElement,
  defaultView: () => host.global,
  hasFocus: () => !status.hidden,
  createElement: (page, tag) => createHtmlElement(validName(tag)),
  createElementNS(page, namespace, tag) {
    if (namespace === NAMESPACES.svg) {
      return createElement(validName(tag), true);
    }
    return namespace === NAMESPACES.html
      ? createHtmlElement(validName(tag))
      : host.notModelled(`an element in the namespace ${namespace}`);
  },
  createTextNode: (page, text) => new Text(text),
  createComment: (page, text) => new Comment(text),
  createDocumentFragment: () => new DocumentFragment(),
  importNode: (page, node, deep) => require('browser/dom/markup').clone(node, deep, false),
  createEvent: (page, kind) => require('browser/old-events').createEvent(String(kind)),
  write: (page, ...pieces) => require('browser/writing').write(pieces.join('')),
  writeln: (page, ...pieces) => page.write(...pieces, '\n'),
  forms: (page) => require('browser/dom/forms').collectionOf(page, 'form'),
  images: (page) => require('browser/dom/forms').collectionOf(page, 'img'),
  adoptedStyleSheets: 'browser/style/constructed',
  getAnimations: 'browser/style/web-animations',
});

completeGlobals({ Document });

module.exports = { Document, document: instanceOf('HTMLDocument', new Document()), status };
