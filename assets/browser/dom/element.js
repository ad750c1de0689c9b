// Elements: what they all have. tag-members.js has what only some tags do.

const { setHandler, CLICK_TARGET } = require('common/event-target');
const { addMembers } = require('common/members');
const { completeGlobals, instanceOf, kindOf, prototypeOf } = require('common/names');
const { ParentNode, Text, childMembers } = require('browser/dom/node');
const { clickMembers } = require('browser/dom/clicks');
const { focusMembers } = require('browser/dom/focus');
const { classOfTag } = require('browser/dom/tag-members');
const { forceLayout, forceStyle, isVisible } = require('browser/style/updates');
const tree = require('browser/dom/tree');

const { NODE, attributeOf, changeAttribute, parentOf, siblingOf } = tree;

const NAMESPACES = { html: 'http://www.w3.org/1999/xhtml', svg: 'http://www.w3.org/2000/svg' };

const clickable = [];
// custom-elements.js fills this in, once a program uses it.
const registry = { create() {}, upgradeLater() {} };
const markup = () => require('browser/dom/markup');
const views = () => require('browser/dom/attribute-views');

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

class Element extends ParentNode {
  constructor(tag, isSvg) {
    if (tag === undefined) {
      throw new TypeError('Illegal constructor');
    }
    const name = isSvg ? tag : tag.toUpperCase();
    super(1, { name, localName: tag.toLowerCase(), isSvg, attributes: new Map() });
  }

  get namespaceURI() {
    return NAMESPACES[this[NODE].isSvg ? 'svg' : 'html'];
  }

  get shadowRoot() {
    const { shadow } = this[NODE];
    return shadow?.[NODE].mode === 'open' ? shadow : null;
  }

  attachShadow(options) {
    return require('browser/dom/shadow').attachShadow(this, options);
  }

  get tagName() {
    return this[NODE].name;
  }

  get localName() {
    return this[NODE].localName;
  }

  get attributes() {
    const asNode = ([name, value]) => instanceOf('Attr', { name, value });
    const all = [...this[NODE].attributes].map(asNode);
    const byName = Object.fromEntries(all.map((attribute) => [attribute.name, attribute]));
    const list = { length: all.length, [Symbol.iterator]: () => all.values() };
    return instanceOf('NamedNodeMap', { ...byName, ...all, ...list });
  }

  hasAttributes() {
    return this[NODE].attributes.size > 0;
  }

  getAttribute(name) {
    return attributeOf(this, spelt(this, name));
  }

  getAttributeNames() {
    return [...this[NODE].attributes.keys()];
  }

  hasAttribute(name) {
    return this.getAttribute(name) !== null;
  }

  setAttribute(name, value) {
    if (!/^[^\s/>=]+$/.test(name)) {
      throw tree.domError(`'${name}' is not a valid attribute name.`, 'InvalidCharacterError');
    }
    setAttribute(this, spelt(this, name), String(value));
  }

  removeAttribute(name) {
    setAttribute(this, spelt(this, name), null);
  }

  // An attribute is known by its prefix, so the namespace adds nothing.
  setAttributeNS(namespace, name, value) {
    setAttribute(this, String(name), String(value));
  }

  getAttributeNS(namespace, name) {
    return attributeOf(this, prefixed(this, namespace, name));
  }

  removeAttributeNS(namespace, name) {
    setAttribute(this, prefixed(this, namespace, name), null);
  }

  toggleAttribute(name, wanted = !this.hasAttribute(name)) {
    if (Boolean(wanted) !== this.hasAttribute(name)) {
      setAttribute(this, spelt(this, name), wanted ? '' : null);
    }
    return Boolean(wanted);
  }

  get classList() {
    return (this[NODE].classList ??= views().classListOf(this));
  }

  get style() {
    return (this[NODE].styleView ??= views().styleOf(this));
  }

  set style(text) {
    this.style.cssText = text;
  }

  get dataset() {
    return (this[NODE].dataset ??= views().datasetOf(this));
  }

  get innerHTML() {
    return markup().serializeChildren(this);
  }

  set innerHTML(html) {
    markup().replaceMarkup(tree.holderOf(this), String(html ?? ''), this);
  }

  get outerHTML() {
    return markup().serialize(this);
  }

  set outerHTML(html) {
    markup().insertMarkup(html, parentOf(this), (nodes) => this.replaceWith(...nodes));
  }

  get innerText() {
    forceLayout('innerText', this);
    return isVisible(this) ? require('browser/paint').renderedText(this) : this.textContent;
  }

  set innerText(text) {
    const pieces = String(text ?? '').split(/(\r\n?|\n)/);
    const asNode = (piece) => (/^[\r\n]/.test(piece) ? createElement('br') : new Text(piece));
    tree.replaceAll(this, pieces.filter(Boolean).map(asNode));
  }

  insertAdjacentHTML(position, html) {
    markup().insertMarkup(html, this, (nodes) => insertAdjacent(this, position, nodes));
  }

  insertAdjacentText(position, text) {
    insertAdjacent(this, position, [new Text(text)]);
  }

  insertAdjacentElement(position, element) {
    insertAdjacent(this, position, [element]);
    return element;
  }

  checkVisibility(options) {
    if (Object.values(options ?? {}).some(Boolean)) {
      host.notModelled('this option of checkVisibility');
    }
    forceStyle('checkVisibility', this);
    return isVisible(this);
  }

  animate(keyframes, options) {
    return require('browser/style/web-animations').animate(this, keyframes, options);
  }

  getAnimations(options) {
    return require('browser/style/web-animations').getAnimations(this, options?.subtree);
  }

  matches(selector) {
    return require('browser/dom/selectors').matcher(selector)(this);
  }

  closest(selector) {
    const matches = require('browser/dom/selectors').matcher(selector);
    return tree.lineage(this).filter(tree.isElement).find(matches) ?? null;
  }

  // A number that holds when the run is replayed, then a name for the user to choose it by.
  [CLICK_TARGET]() {
    this[NODE].number ??= clickable.push(this);
    const name = tree.nameOf(this);
    const text = this.children.length === 0 ? this.textContent.trim().slice(0, 16) : '';
    return `${this[NODE].number} ${name}${text && !this.id ? ` "${text}"` : ''}`;
  }
}

for (const members of [childMembers, clickMembers, focusMembers]) {
  addMembers(Element.prototype, members);
}

// Pages had functions of these names before elements did, so a handler still finds the page's own.
const UNSCOPABLE = 'after append before prepend remove replaceChildren replaceWith slot'.split(' ');
Object.defineProperty(ParentNode.prototype, Symbol.unscopables, {
  value: { __proto__: null, ...Object.fromEntries(UNSCOPABLE.map((name) => [name, true])) },
});

class HTMLElement extends Element {
  // Only a custom element can be made with `new`.
  constructor() {
    return require('browser/dom/custom-elements').construct(new.target);
  }
}

function createElement(tag, isSvg = false) {
  const element = new Element(tag, isSvg);
  return Object.setPrototypeOf(element, prototypeOf(classOfTag(tag.toLowerCase(), isSvg)));
}

module.exports = completeGlobals({
  Element, HTMLElement, createElement, setAttribute, clickable, registry, NAMESPACES,
});
