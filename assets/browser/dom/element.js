// Elements. Every tag shares one class.

const { defineHandlers, setHandler, CLICK_TARGET } = require('common/event-target');
const { addUnmodelled } = require('common/unmodelled');
const { ParentNode, DocumentFragment, Text, childMembers, mixIn } = require('browser/dom/node');
const { clickMembers } = require('browser/dom/clicks');
const { controlMembers } = require('browser/dom/controls');
const { focusMembers } = require('browser/dom/focus');
const { defineTagMembers } = require('browser/dom/tag-members');
const { geometryMembers, isVisible } = require('browser/layout');
const tree = require('browser/dom/tree');

const { NODE, attributeOf, changeAttribute, parentOf, siblingOf } = tree;

const HANDLED_EVENTS = `click dblclick mousedown mouseup mouseover mouseout mousemove mouseenter
  mouseleave pointerdown pointerup keydown keyup input change submit reset invalid toggle focus blur
  scroll load error transitionend animationend`;
// On <body>, these attributes set the window's handlers.
const WINDOW_EVENTS = ['load', 'error', 'scroll', 'resize', 'message', 'pageshow', 'hashchange'];

const clickable = [];
const markup = () => require('browser/dom/markup');
const views = () => require('browser/dom/attribute-views');

// `written` is where the attribute stands in the page, if it does.
function setAttribute(element, name, value, written) {
  changeAttribute(element, name, value);
  const type = name.slice(2);
  if (name.startsWith('on') && (name in element || WINDOW_EVENTS.includes(type))) {
    const forWindow = element.localName === 'body' && WINDOW_EVENTS.includes(type);
    const origin = written?.end ? written : { text: value };
    setHandler(forWindow ? host.global : element, type, value && host.compileHandler(origin));
  }
}

function insertAdjacent(element, position, nodes) {
  const [parent, reference] = {
    beforebegin: [parentOf(element), element],
    afterbegin: [element, element.firstChild],
    beforeend: [element, null],
    afterend: [parentOf(element), siblingOf(element, 1)],
  }[position.toLowerCase()];
  tree.insert(parent, nodes, reference);
}

class Element extends ParentNode {
  constructor(tag) {
    super(1, { name: tag.toUpperCase(), attributes: new Map() });
  }

  get tagName() {
    return this[NODE].name;
  }

  get localName() {
    return this[NODE].name.toLowerCase();
  }

  get attributes() {
    return [...this[NODE].attributes].map(([name, value]) => ({ name, value }));
  }

  getAttribute(name) {
    return attributeOf(this, name.toLowerCase());
  }

  getAttributeNames() {
    return [...this[NODE].attributes.keys()];
  }

  hasAttribute(name) {
    return this.getAttribute(name) !== null;
  }

  setAttribute(name, value) {
    setAttribute(this, name.toLowerCase(), String(value));
  }

  removeAttribute(name) {
    setAttribute(this, name.toLowerCase(), null);
  }

  toggleAttribute(name, wanted = !this.hasAttribute(name)) {
    if (Boolean(wanted) !== this.hasAttribute(name)) {
      setAttribute(this, name.toLowerCase(), wanted ? '' : null);
    }
    return Boolean(wanted);
  }

  get classList() {
    return (this[NODE].classList ??= views().classListOf(this));
  }

  get style() {
    return (this[NODE].style ??= views().styleOf(this));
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
    tree.replaceAll(this.content ?? this, markup().parse(html ?? '', this));
  }

  get outerHTML() {
    return markup().serialize(this);
  }

  set outerHTML(html) {
    this.replaceWith(...markup().parse(html, parentOf(this)));
  }

  get innerText() {
    return isVisible(this) ? require('browser/paint').renderedText(this) : this.textContent;
  }

  set innerText(text) {
    this.textContent = text;
  }

  get content() {
    const isTemplate = this.localName === 'template';
    return isTemplate ? (this[NODE].content ??= new DocumentFragment()) : undefined;
  }

  insertAdjacentHTML(position, html) {
    insertAdjacent(this, position, markup().parse(html, this));
  }

  insertAdjacentText(position, text) {
    insertAdjacent(this, position, [new Text(text)]);
  }

  insertAdjacentElement(position, element) {
    insertAdjacent(this, position, [element]);
    return element;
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
    const classes = this.className.trim().replace(/(^|\s+)(?=\S)/g, '.');
    const name = this.id ? `#${this.id}` : this.localName + classes;
    const text = this.children.length === 0 ? this.textContent.trim().slice(0, 16) : '';
    return `${this[NODE].number} ${name}${text && !this.id ? ` "${text}"` : ''}`;
  }

  get [Symbol.toStringTag]() {
    return 'HTMLElement';
  }
}

function reflect(property, name, isFlag) {
  Object.defineProperty(Element.prototype, property, {
    configurable: true,
    get() {
      return isFlag ? this.hasAttribute(name) : (attributeOf(this, name) ?? '');
    },
    set(value) {
      return isFlag ? this.toggleAttribute(name, Boolean(value)) : this.setAttribute(name, value);
    },
  });
}

for (const name of ['id', 'title', 'lang', 'name', 'type', 'href', 'src', 'alt', 'placeholder']) {
  reflect(name, name);
}
for (const name of ['hidden', 'disabled', 'defer', 'async', 'open', 'required', 'autofocus']) {
  reflect(name, name, true);
}
reflect('className', 'class');
reflect('htmlFor', 'for');
reflect('readOnly', 'readonly', true);

for (const members of [childMembers, clickMembers, controlMembers, focusMembers, geometryMembers]) {
  mixIn(Element, members);
}
defineTagMembers(Element.prototype);
defineHandlers(Element.prototype, HANDLED_EVENTS);
addUnmodelled(Element.prototype, 'Element', `
  animate getAnimations attachShadow getContext play pause showModal requestFullscreen select
  setPointerCapture getClientRects checkVisibility showPopover submit`);

module.exports = { Element, setAttribute, HANDLED_EVENTS, clickable };
