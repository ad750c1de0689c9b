// Makes the global object a window.

const { CLICK_TARGET, currentEvent } = require('common/event-target');
const { defineMember } = require('common/members');
const { prototypeOf } = require('common/names');
const { NodeList, HTMLCollection } = require('browser/dom/lists');
const { Node, Text, Comment, DocumentFragment } = require('browser/dom/node');
const { Element, HTMLElement } = require('browser/dom/element');
const { Document, document } = require('browser/dom/document');
const { watchers, greeters, attributeOf, rootOf } = require('browser/dom/tree');
const { viewport } = require('browser/style/updates');
require('browser/global');

const window = host.global;
const root = () => document.documentElement;

// Elements with an id are found through the window's prototype, so a script's own names win.
const namedElements = Object.create(prototypeOf('Window'));

// A page's own `var` of such a name takes its place.
function replaceable(name, get) {
  return { get, set: (value) => defineMember(window, name, value, false), configurable: true };
}

function exposeGlobal(name, get) {
  if (name && !(name in window)) {
    Object.defineProperty(namedElements, name, replaceable(name, get));
  }
}

function exposeId(element) {
  const id = attributeOf(element, 'id');
  if (id && rootOf(element) === document) {
    exposeGlobal(id, () => document.getElementById(id) ?? undefined);
  }
}

// The dialog is dismissed at once. Its text is no part of the console's output.
function alert(...given) {
  host.note('alert');
  host.write(2, `[alert] ${given.length > 0 ? given[0] : ''}\n`);
}

const members = {
  ...{ NodeList, HTMLCollection },
  ...{ Node, Text, Comment, DocumentFragment, Document, Element, HTMLElement },
  ...{ parent: window, frames: window, alert },
  scrollTo: (x, y) => root().scrollTo(x, y),
  scroll: (x, y) => root().scrollTo(x, y),
  scrollBy: (x, y) => root().scrollBy(x, y),
};
const measures = {
  innerWidth: () => viewport.width,
  innerHeight: () => viewport.height,
  outerWidth: () => viewport.width,
  outerHeight: () => viewport.height,
  scrollY: () => root().scrollTop,
  pageYOffset: () => root().scrollTop,
  event: currentEvent,
};

// These turn whatever they are given into text, which is why `var name = 1` surprises.
function textMember() {
  let text = '';
  return {
    configurable: true,
    get: () => text,
    set(value) {
      text = `${value}`;
    },
  };
}

for (const [name, value] of Object.entries(members)) {
  defineMember(window, name, value, false);
}
for (const [name, get] of Object.entries(measures)) {
  Object.defineProperty(window, name, replaceable(name, get));
}
Object.defineProperties(window, {
  window: { value: window },
  top: { value: window },
  document: { value: document },
  [Symbol.toStringTag]: { value: 'Window', configurable: true },
  name: textMember(),
  status: textMember(),
  location: {
    get: () => document.location,
    set: (address) => document.location.assign(address),
  },
});
Object.defineProperties(namedElements, {
  [Symbol.for('nodejs.util.inspect.custom')]: { value: () => 'Window' },
  [CLICK_TARGET]: { value: () => '0 window' },
});
Object.setPrototypeOf(window, namedElements);
host.deferNames(window, 'global');

greeters.push(exposeId);
watchers.push(({ attributeName, target }) => attributeName === 'id' && exposeId(target));

module.exports = { exposeGlobal };
