// Makes the global object a window.

const { CustomEvent, MessageEvent } = require('common/event');
const { EventTarget, CLICK_TARGET, defineHandlers } = require('common/event-target');
const { addUnmodelled } = require('common/unmodelled');
const { Node, NodeList, Text, Comment, DocumentFragment } = require('browser/dom/node');
const { Element, HANDLED_EVENTS } = require('browser/dom/element');
const { Document, document } = require('browser/dom/document');
const { MutationObserver } = require('browser/dom/mutations');
const { watchers, greeters, isConnected } = require('browser/dom/tree');
const { viewport, boxOf } = require('browser/layout');

const ORIGIN = 'http://localhost';
const TAGS = { Div: 'div', Button: 'button', Input: 'input', Anchor: 'a', LI: 'li', Form: 'form' };
const window = host.global;
const root = () => document.documentElement;

// Elements with an id are found through the window's prototype, so a script's own names win.
const namedElements = Object.create(EventTarget.prototype);

function exposeId(element) {
  const { id } = element;
  if (!id || id in window) {
    return;
  }
  Object.defineProperty(namedElements, id, {
    configurable: true,
    get: () => document.getElementById(id) ?? undefined,
    set(value) {
      Object.defineProperty(window, id, { value, writable: true, configurable: true });
    },
  });
}

function getComputedStyle(element) {
  const sizes = { width: `${boxOf(element).width}px`, height: `${boxOf(element).height}px` };
  const value = (key) => sizes[key] ?? (element.style[key] || host.notModelled(`computed ${key}`));
  return new Proxy({ getPropertyValue: value }, {
    get: (target, key) => (typeof key === 'symbol' || key in target ? target[key] : value(key)),
  });
}

// The dialog is dismissed at once. Its text is no part of the console's output.
function alert(message = '') {
  host.write(2, `[alert] ${message}\n`);
}

function classForTag(tag) {
  const isInstance = (value) => value instanceof Element && value.localName === tag;
  function HTMLElement() {}
  return Object.defineProperty(HTMLElement, Symbol.hasInstance, { value: isInstance });
}

const location = { href: `${ORIGIN}/`, origin: ORIGIN, pathname: '/', search: '', hash: '' };
const history = { length: 1, state: null };
const members = {
  ...require('browser/events'),
  ...{ CustomEvent, MessageEvent, EventTarget, MutationObserver },
  WebKitMutationObserver: MutationObserver,
  ...{ Node, NodeList, Text, Comment, DocumentFragment, Document, Element, HTMLElement: Element },
  ...{ window, self: window, top: window, parent: window, document, getComputedStyle, alert },
  location: Object.freeze(addUnmodelled(location, 'location', 'assign reload replace')),
  history: addUnmodelled(history, 'history', 'back forward go pushState replaceState'),
  origin: ORIGIN,
  devicePixelRatio: 1,
  scrollX: 0,
  scrollTo: (x, y) => root().scrollTo(x, y),
  scroll: (x, y) => root().scrollTo(x, y),
  scrollBy: (x, y) => root().scrollBy(x, y),
};
const measures = {
  innerWidth: () => viewport.width,
  innerHeight: () => viewport.height,
  scrollY: () => root().scrollTop,
  pageYOffset: () => root().scrollTop,
};

for (const [name, tag] of Object.entries(TAGS)) {
  members[`HTML${name}Element`] = classForTag(tag);
}
for (const [name, value] of Object.entries(members)) {
  Object.defineProperty(window, name, { value, writable: true, configurable: true });
}
for (const [name, get] of Object.entries(measures)) {
  Object.defineProperty(window, name, { get, configurable: true });
}
Object.setPrototypeOf(window, namedElements);
Object.defineProperties(namedElements, {
  [Symbol.toStringTag]: { value: 'Window' },
  [Symbol.for('nodejs.util.inspect.custom')]: { value: () => 'Window' },
  [CLICK_TARGET]: { value: () => 'body' },
});
defineHandlers(window, `${HANDLED_EVENTS}
  resize message pageshow unhandledrejection rejectionhandled`);

greeters.push(exposeId);
watchers.push(({ attributeName, target }) => {
  if (attributeName === 'id' && isConnected(target)) {
    exposeId(target);
  }
});

module.exports = { ORIGIN };
