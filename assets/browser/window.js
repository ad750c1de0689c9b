// Makes the global object a window.

const { CustomEvent, MessageEvent } = require('common/event');
const { EventTarget, CLICK_TARGET, defineHandlers, currentEvent } = require('common/event-target');
const { NodeList, HTMLCollection } = require('browser/dom/lists');
const { Node, Text, Comment, DocumentFragment } = require('browser/dom/node');
const { Element, HANDLED_EVENTS } = require('browser/dom/element');
const { Document, document } = require('browser/dom/document');
const { MutationObserver } = require('browser/dom/mutations');
const { watchers, greeters, isConnected } = require('browser/dom/tree');
const { viewport, boxOf } = require('browser/layout');

const ORIGIN = 'http://localhost';
// A class is named after its tag, unless its tags follow a colon.
const TAG_CLASSES = `Anchor:a Body Button Details Div Form Heading:h[1-6] Image:img Input Label LI
  OList:ol Option Output Paragraph:p Progress Script Select Span Table Template TextArea UList:ul`;
const window = host.global;
const root = () => document.documentElement;

// Elements with an id are found through the window's prototype, so a script's own names win.
const namedElements = Object.create(EventTarget.prototype);

function defineGlobal(name, value) {
  Object.defineProperty(window, name, { value, writable: true, configurable: true });
}

function exposeId(element) {
  const { id } = element;
  if (!id || id in window) {
    return;
  }
  Object.defineProperty(namedElements, id, {
    configurable: true,
    get: () => document.getElementById(id) ?? undefined,
    set: (value) => defineGlobal(id, value),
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
  host.note('alert');
  host.write(2, `[alert] ${message}\n`);
}

function classForTags(tags) {
  const isInstance = (value) =>
    value instanceof Element && new RegExp(`^${tags}$`, 'i').test(value.localName);
  function HTMLElement() {}
  return Object.defineProperty(HTMLElement, Symbol.hasInstance, { value: isInstance });
}

const members = {
  ...require('browser/events'),
  ...{ CustomEvent, MessageEvent, EventTarget, MutationObserver },
  WebKitMutationObserver: MutationObserver,
  ...{ NodeList, HTMLCollection },
  ...{ Node, Text, Comment, DocumentFragment, Document, Element, HTMLElement: Element },
  ...{ window, self: window, top: window, parent: window, document, getComputedStyle, alert },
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

for (const [name, tags = name] of TAG_CLASSES.split(/\s+/).map((each) => each.split(':'))) {
  members[`HTML${name}Element`] = classForTags(tags);
}
for (const [name, value] of Object.entries(members)) {
  defineGlobal(name, value);
}
for (const [name, get] of Object.entries(measures)) {
  Object.defineProperty(window, name, { get, configurable: true });
}
Object.setPrototypeOf(window, namedElements);
Object.defineProperties(namedElements, {
  event: {
    get: currentEvent,
    set: (value) => defineGlobal('event', value),
  },
  [Symbol.toStringTag]: { value: 'Window' },
  [Symbol.for('nodejs.util.inspect.custom')]: { value: () => 'Window' },
  [CLICK_TARGET]: { value: () => '0 window' },
});
defineHandlers(window, `${HANDLED_EVENTS}
  resize message hashchange popstate pageshow unhandledrejection rejectionhandled`);

greeters.push(exposeId);
watchers.push(({ attributeName, target }) => {
  if (attributeName === 'id' && isConnected(target)) {
    exposeId(target);
  }
});

module.exports = { ORIGIN };
