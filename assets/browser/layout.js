// Layout, as far as lessons need it: every element is a block, stacked by its inline pixel sizes.

const { NODE, childrenOf, isElement, lineage, subtree, attributeOf, watchers } =
  require('browser/dom/tree');
const { instanceOf } = require('common/names');

const LINE_HEIGHT = 18;
const BODY_MARGIN = 8;
const UNDRAWN = /^(head|script|style|template|title|meta|link|noscript)$/;
const NO_BOX = { top: 0, left: 0, width: 0, height: 0, contentHeight: 0, padding: 0 };

const viewport = { width: 800, height: 600 };
let boxes = null;
let admitted = false;

watchers.push(() => (boxes = null));

function styleValue(element, name) {
  return attributeOf(element, 'style') ? element.style.getPropertyValue(name) : '';
}

function isDrawn(element) {
  const hidden = attributeOf(element, 'hidden') !== null
    || styleValue(element, 'display') === 'none';
  return !hidden && !UNDRAWN.test(element.localName);
}

function isVisible(element) {
  return element.isConnected && lineage(element).filter(isElement).every(isDrawn);
}

// Undefined when the element does not set it.
function lengthOf(element, name, whole) {
  const [, number, unit] = /^(-?[\d.]+)(px|%|vh|vw)$/.exec(styleValue(element, name)) ?? [];
  const scale = { px: 100, '%': whole, vh: viewport.height, vw: viewport.width }[unit];
  return scale === undefined ? undefined : (number * scale) / 100;
}

// Returns the height that the element takes up.
function place(element, top, left, room) {
  if (!isDrawn(element)) {
    return 0;
  }
  const margin = element.localName === 'body' ? (lengthOf(element, 'margin') ?? BODY_MARGIN) : 0;
  const above = lengthOf(element, 'margin-top') ?? margin;
  const indent = lengthOf(element, 'margin-left', room) ?? margin;
  const box = { top: top + above, left: left + indent };
  box.padding = lengthOf(element, 'padding', room) ?? 0;
  const edges = 2 * box.padding;
  const added = styleValue(element, 'box-sizing') === 'border-box' ? 0 : edges;
  const outer = (size) => (size === undefined ? undefined : size + added);
  box.width = outer(lengthOf(element, 'width', room)) ?? room - 2 * margin;
  box.contentHeight = 0;
  for (const child of childrenOf(element)) {
    if (isElement(child)) {
      const childTop = box.top + box.padding + box.contentHeight;
      box.contentHeight += place(child, childTop, box.left + box.padding, box.width - edges);
    } else if (child.nodeType === 3 && child.data.trim()) {
      box.contentHeight += LINE_HEIGHT;
    }
  }
  box.height = outer(lengthOf(element, 'height')) ?? box.contentHeight + edges;
  boxes.set(element, box);
  return above + box.height + (lengthOf(element, 'margin-bottom') ?? margin);
}

function rootElement() {
  return require('browser/dom/document').document.documentElement;
}

function admitToIgnoringStyles() {
  const isSheet = (node) => node.localName === 'style' || node.localName === 'link';
  if (!admitted && subtree(rootElement()).some(isSheet)) {
    admitted = true;
    host.note('simulated-layout', '');
  }
}

function boxOf(element) {
  if (!boxes) {
    admitToIgnoringStyles();
    boxes = new Map();
    place(rootElement(), 0, 0, viewport.width);
  }
  return boxes.get(element) ?? NO_BOX;
}

function resizeViewport(width, height) {
  Object.assign(viewport, { width, height });
  boxes = null;
}

function toJSON() {
  return { ...this };
}

function rectangle(left, top, width, height) {
  const edges = { top, right: left + width, bottom: top + height, left };
  const rect = instanceOf('DOMRect', { x: left, y: top, width, height, ...edges });
  return Object.defineProperty(rect, 'toJSON', { value: toJSON });
}

// Where an element is in the window, after scrolling.
function clientRectOf(element) {
  const box = boxOf(element);
  const nearest = element === rootElement() ? 0 : 1;
  const scrollers = box === NO_BOX ? [] : lineage(element).slice(nearest);
  const scrolled = scrollers.reduce((sum, node) => sum + (node[NODE].scrollTop ?? 0), 0);
  return rectangle(box.left, box.top - scrolled, box.width, box.height);
}

function scrollsItself(element) {
  const overflow = styleValue(element, 'overflow-y') || styleValue(element, 'overflow');
  return element === rootElement() || /auto|scroll|hidden/.test(overflow);
}

const geometryMembers = {
  get offsetWidth() {
    return Math.round(boxOf(this).width);
  },
  get offsetHeight() {
    return Math.round(boxOf(this).height);
  },
  get offsetTop() {
    return Math.round(boxOf(this).top);
  },
  get offsetLeft() {
    return Math.round(boxOf(this).left);
  },
  get clientWidth() {
    return this.offsetWidth;
  },
  get clientHeight() {
    return this === rootElement() ? viewport.height : this.offsetHeight;
  },
  get scrollHeight() {
    return Math.max(this.clientHeight, this.offsetHeight, Math.round(boxOf(this).contentHeight));
  },
  // Blocks are as wide as their room, so nothing scrolls sideways.
  get scrollLeft() {
    return 0;
  },
  set scrollLeft(wanted) {
    if (wanted > 0) {
      host.notModelled('scrolling sideways');
    }
  },
  get scrollTop() {
    return this[NODE].scrollTop ?? 0;
  },
  set scrollTop(wanted) {
    const furthest = scrollsItself(this) ? this.scrollHeight - this.clientHeight : 0;
    const top = Math.max(0, Math.min(Math.round(wanted) || 0, furthest));
    if (top !== this.scrollTop) {
      this[NODE].scrollTop = top;
      require('browser/rendering').noteScroll(this === rootElement() ? this.ownerDocument : this);
    }
  },
  scrollTo(x, y) {
    if (x?.behavior === 'smooth') {
      host.notModelled('smooth scrolling');
    }
    this.scrollTop = (typeof x === 'object' ? x.top : y) ?? this.scrollTop;
  },
  scrollBy(x, y) {
    this.scrollTop += (typeof x === 'object' ? x.top : y) ?? 0;
  },
  scrollIntoView(options) {
    const scroller = lineage(this).slice(1).filter(isElement).find(scrollsItself);
    scroller?.scrollTo({ ...options, top: boxOf(this).top - boxOf(scroller).top });
  },
  getBoundingClientRect() {
    return clientRectOf(this);
  },
};

module.exports = {
  viewport,
  geometryMembers,
  resizeViewport,
  boxOf,
  clientRectOf,
  rectangle,
  isDrawn,
  isVisible,
  styleValue,
  lengthOf,
  scrollsItself,
};
