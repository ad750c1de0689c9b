// Elements: what they all have. tag-members.js has what only some tags do.

const { setHandler, ACTIVATE, CLICK_TARGET } = require('common/event-target');
const { completeGlobals, instanceOf, kindOf, prototypeOf } = require('common/names');
const { defineMembers, from } = require('browser/dom/members');
const { Node, Text } = require('browser/dom/node');
const { forceLayout, forceStyle, isVisible } = require('browser/style/updates');
const tree = require('browser/dom/tree');

const { NODE, attributeOf, changeAttribute, parentOf, siblingOf } = tree;

const NAMESPACES = { html: 'http://www.w3.org/1999/xhtml', svg: 'http://www.w3.org/2000/svg' };

const clickable = [];
// custom-elements.js fills this in, once a program uses it.
const registry = { create() {}, upgradeLater() {} };
const matcher = (selector) => require('browser/dom/selectors').matcher(selector);

// In onclick="…", a name is looked for in the element, then its form, and then the document. The
// form is asked for only then, since the parser sets attributes before it inserts an element.
function scopesOf(element) {
  const formOf = () => (/^(button|input|select|textarea)$/.test(element.localName) && element.form);
  const ofForm = new Proxy({}, {
    has: (unused, name) => name in (formOf() || {}),
    get(unused, name) {
      const member = formOf()[name];
      return typeof member === 'function' ? member.bind(formOf()) : member;
    },
    set: (unused, name, value) => Reflect.set(formOf(), name, value),
  });
  return [element.ownerDocument, ofForm, element];
}

// `written` is where the attribute stands in the page, if it does.
function setAttribute(element, name, value, written) {
  changeAttribute(element, name, value);
  if (name.startsWith('on') && name in element) {
    // The handlers that <body> has of its own are the window's.
    const forWindow = element.localName === 'body' && kindOf('HTMLBodyElement.prototype', name);
    const origin = written?.end ? written : { text: value };
    const handler = value && host.compileHandler(origin, forWindow ? [] : scopesOf(element));
    setHandler(forWindow ? host.global : element, name.slice(2), handler);
  }
}

// Only in SVG does the case of a name count.
const spelt = (element, name) => (element[NODE].isSvg ? name : name.toLowerCase());

function prefixed(element, namespace, name) {
  return namespace ? element.getAttributeNames().find((each) => each.endsWith(`:${name}`)) : name;
}

function insertAdjacent(element, position, nodes) {
  const [parent, reference] = {
    beforebegin: [parentOf(element), element],
    afterbegin: [element, element.firstChild],
    beforeend: [element, null],
    afterend: [parentOf(element), siblingOf(element, 1)],
  }[position.toLowerCase()] ?? [];
  if (parent === undefined) {
    throw tree.domError(`The value provided ('${position}') is not a position.`, 'SyntaxError');
  }
  tree.insert(parent, nodes, reference);
}

class Element extends Node {
  constructor(tag, isSvg) {
    if (tag === undefined) {
      throw new TypeError('Illegal constructor');
    }
    const [name, localName] = [isSvg ? tag : tag.toUpperCase(), tag.toLowerCase()];
    super({ type: Node.ELEMENT_NODE, name, localName, isSvg, attributes: new Map() });
  }

  [ACTIVATE](event) {
    return event.type === 'click' ? require('browser/dom/clicks').activate(this, event) : undefined;
  }

  // A number that holds when the run is replayed, then a name for the user to choose it by.
  [CLICK_TARGET]() {
    this[NODE].number ??= clickable.push(this);
    const text = this.firstElementChild ? '' : tree.textOf(this).trim().slice(0, 16);
    const isQuoted = text && !attributeOf(this, 'id');
    return `${this[NODE].number} ${tree.nameOf(this)}${isQuoted ? ` "${text}"` : ''}`;
  }
}

class HTMLElement extends Element {
  // Only a custom element can be made with `new`.
  constructor() {
    return require('browser/dom/custom-elements').construct(new.target);
  }
}

function classOfTag(tag, isSvg) {
  if (isSvg) {
    return host.recorded('svg-tags', tag) ?? 'SVGElement';
  }
  return host.recorded('tags', tag) ?? (tag.includes('-') ? 'HTMLElement' : 'HTMLUnknownElement');
}

function createElement(tag, isSvg = false) {
  const element = new Element(tag, isSvg);
  return Object.setPrototypeOf(element, prototypeOf(classOfTag(tag.toLowerCase(), isSvg)));
}

const hasAttribute = (element, name) => element[NODE].attributes.has(spelt(element, name));

defineMembers(['Element', 'HTMLElement', 'SVGElement'], {
  namespaceURI: (element) => NAMESPACES[element[NODE].isSvg ? 'svg' : 'html'],
  tagName: (element) => element[NODE].name,
  localName: (element) => element[NODE].localName,
  shadowRoot: ({ [NODE]: { shadow } }) => (shadow?.[NODE].mode === 'open' ? shadow : null),
  attributes(element) {
    const asNode = ([name, value]) => instanceOf('Attr', { name, value });
    const all = [...element[NODE].attributes].map(asNode);
    const byName = Object.fromEntries(all.map((attribute) => [attribute.name, attribute]));
    const list = { length: all.length, [Symbol.iterator]: () => all.values() };
    return instanceOf('NamedNodeMap', { ...byName, ...all, ...list });
  },
  hasAttributes: (element) => element[NODE].attributes.size > 0,
  getAttribute: (element, name) => attributeOf(element, spelt(element, name)),
  getAttributeNames: (element) => [...element[NODE].attributes.keys()],
  hasAttribute,
  setAttribute(element, name, value) {
    if (!/^[^\s/>=]+$/.test(name)) {
      throw tree.domError(`'${name}' is not a valid attribute name.`, 'InvalidCharacterError');
    }
    setAttribute(element, spelt(element, name), String(value));
  },
  removeAttribute: (element, name) => setAttribute(element, spelt(element, name), null),
  // An attribute is known by its prefix, so the namespace adds nothing.
  setAttributeNS: (element, space, name, value) => setAttribute(element, `${name}`, `${value}`),
  getAttributeNS: (element, space, name) => attributeOf(element, prefixed(element, space, name)),
  removeAttributeNS: (element, space, name) =>
    setAttribute(element, prefixed(element, space, name), null),
  toggleAttribute(element, name, wanted = !hasAttribute(element, name)) {
    if (Boolean(wanted) !== hasAttribute(element, name)) {
      setAttribute(element, spelt(element, name), wanted ? '' : null);
    }
    return Boolean(wanted);
  },
  innerText: {
    get(element) {
      forceLayout('innerText', element);
      return (isVisible(element) ? require('browser/paint').renderedText : tree.textOf)(element);
    },
    set(element, text) {
      const pieces = String(text ?? '').split(/(\r\n?|\n)/);
      const asNode = (piece) => (/^[\r\n]/.test(piece) ? createElement('br') : new Text(piece));
      tree.replaceAll(element, pieces.filter(Boolean).map(asNode));
    },
  },
  insertAdjacentHTML: (element, position, html) =>
    require('browser/dom/markup')
      .insertMarkup(html, element, (nodes) => insertAdjacent(element, position, nodes)),
  insertAdjacentText: (element, where, text) => insertAdjacent(element, where, [new Text(text)]),
  insertAdjacentElement(element, position, other) {
    insertAdjacent(element, position, [other]);
    return other;
  },
  checkVisibility(element, options) {
    if (Object.values(options ?? {}).some(Boolean)) {
      host.notModelled('this option of checkVisibility');
    }
    forceStyle('checkVisibility', element);
    return isVisible(element);
  },
  matches: (element, selector) => matcher(selector)(element),
  closest: (element, selector) =>
    tree.lineage(element).filter(tree.isElement).find(matcher(selector)) ?? null,
  click: (element) => require('browser/dom/clicks').fireClick(element, false),
  attachShadow: 'browser/dom/shadow',
  ...from('browser/dom/attribute-views', 'classList', 'style', 'dataset'),
  ...from('browser/dom/focus', 'focus', 'blur', 'tabIndex'),
  ...from('browser/dom/markup', 'innerHTML', 'outerHTML'),
  ...from('browser/dom/popovers', 'popover', 'showPopover', 'hidePopover', 'togglePopover'),
  ...from('browser/layout', 'offsetWidth', 'offsetHeight', 'offsetTop', 'offsetLeft',
    'offsetParent', 'clientWidth', 'clientHeight', 'scrollWidth', 'scrollHeight', 'scrollLeft',
    'scrollTop', 'scrollTo', 'scrollBy', 'scrollIntoView', 'getBoundingClientRect'),
  ...from('browser/style/web-animations', 'animate', 'getAnimations'),
});

module.exports = completeGlobals({
  Element, HTMLElement, classOfTag, createElement, setAttribute, clickable, registry, NAMESPACES,
});
