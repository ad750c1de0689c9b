// Layout, as far as lessons need it: every element is a block, and they are stacked.

const { NODE, shownChildren, shownParent, isElement } = require('browser/dom/tree');
const { instanceOf } = require('common/names');
const {
  viewport, layout, markAllStale, updateLayout, forceLayout, styleValue, isDrawn, isVisible,
} = require('browser/style/updates');

const LINE_HEIGHT = 18;
const BODY_MARGIN = 8;
const HAS_OWN_MARGINS = /^(p|h[1-6]|[uod]l|pre|hr|blockquote|figure)$/;
const NO_EDGES = { top: 0, right: 0, bottom: 0, left: 0 };
const NO_AREA = { top: 0, left: 0, width: 0, height: 0 };
const NO_BOX = { ...NO_AREA, content: NO_AREA, border: NO_EDGES, padding: NO_EDGES, filled: 0 };

let boxes = new Map();
let boxesVersion = 0;
// How many of the boxes placed so far take up a height that is not their real one.
let guesses = 0;

// Undefined when the element does not set it.
function lengthOf(element, name, whole) {
  const value = styleValue(element, name);
  return value ? require('browser/style/lengths').pixelsOf(value, whole) : undefined;
}

function edgesOf(element, pattern, room, usual = 0) {
  if (usual === 0 && element[NODE].style.declared.size === 0) {
    return NO_EDGES;
  }
  const edge = (side) => [side, lengthOf(element, pattern.replace('*', side), room) ?? usual];
  return Object.fromEntries(Object.keys(NO_EDGES).map(edge));
}

// The width or height inside the padding. `edges` is what padding and border add to it.
function sizeOf(element, name, whole, edges, natural) {
  const taken = styleValue(element, 'box-sizing') === 'border-box' ? edges : 0;
  const inner = (bound, usual) => (lengthOf(element, bound + name, whole) ?? usual + taken) - taken;
  return Math.max(0, inner('min-', 0), Math.min(inner('', natural), inner('max-', Infinity)));
}

// Only what would stack in the real browser too is in its real place.
function isRough(element) {
  const { style, effects, isModal, isPopoverOpen } = element[NODE];
  const moves = (name) => /^(transform|translate|scale)$/.test(name)
    || require('browser/style/properties').affectsLayout(name);
  const isAnimated = effects && require('browser/style/animations').isAnimated(element, moves);
  const floats = isModal || isPopoverOpen || /left|right/.test(styleValue(element, 'float'));
  const isFromEnd = ['right', 'bottom'].some((side) => lengthOf(element, side, 0) !== undefined);
  const isCentred = styleValue(element, 'margin-left') === 'auto';
  return isAnimated || floats || isFromEnd || isCentred || /flex|grid|table/.test(style.display);
}

// It shares a line in the real browser, or has margins there that are not on record here.
function isGuessed(element) {
  const hasOwnMargins = HAS_OWN_MARGINS.test(element.localName)
    && !styleValue(element, 'margin-top');
  return hasOwnMargins || element[NODE].style.display.startsWith('inline');
}

// Where a box starts, given where the flow would put it.
function originOf(element, flow, container) {
  const position = styleValue(element, 'position');
  const isOut = /absolute|fixed/.test(position);
  const base = { fixed: NO_AREA, absolute: container, relative: flow }[position];
  function along(side, whole) {
    const offset = base && lengthOf(element, side, whole);
    return offset === undefined ? flow[side] : base[side] + offset;
  }
  return { top: along('top'), left: along('left', base?.width), isOut, isPlaced: Boolean(base) };
}

// An image that is given one side keeps its proportions.
function imageArea(image, room) {
  const given = (side, whole) =>
    lengthOf(image, side, whole) ?? Number.parseFloat(image.getAttribute(side));
  const [width, height] = [given('width', room), given('height')];
  const natural = image[NODE].size ?? NO_AREA;
  const scale = width / natural.width || height / natural.height || 1;
  const scaled = (side) => natural[side] && natural[side] * scale;
  return { width: width || scaled('width'), height: height || scaled('height') };
}

function fill(element, content, container) {
  let filled = 0;
  for (const child of shownChildren(element)) {
    if (isElement(child)) {
      filled += place(child, { ...content, top: content.top + filled }, container);
    } else if (child.nodeType === 3 && child.data.trim()) {
      filled += lengthOf(element, 'line-height') ?? LINE_HEIGHT;
    }
  }
  return filled;
}

// Returns the height that the element takes up. `flow` is where it starts, and how wide it may be.
function place(element, flow, container) {
  if (!isDrawn(element)) {
    return 0;
  }
  const room = flow.width;
  const margin = edgesOf(element, 'margin-*', room, element.localName === 'body' ? BODY_MARGIN : 0);
  const padding = edgesOf(element, 'padding-*', room);
  const border = edgesOf(element, 'border-*-width');
  const across = padding.left + padding.right + border.left + border.right;
  const down = padding.top + padding.bottom + border.top + border.bottom;
  const origin = originOf(element, flow, container);
  const box = { top: origin.top + margin.top, left: origin.left + margin.left, border, padding };
  const image = element.localName === 'img' ? imageArea(element, room) : undefined;
  const natural = image?.width ?? room - margin.left - margin.right - across;
  box.content = {
    top: box.top + border.top + padding.top,
    left: box.left + border.left + padding.left,
    width: sizeOf(element, 'width', room, across, natural),
  };
  box.width = box.content.width + across;
  guesses += Number(isGuessed(element));
  box.hasRoughTop = guesses > 0 && !origin.isOut;
  const before = guesses;
  box.filled = image?.height ?? fill(element, box.content, origin.isPlaced ? box : container);
  box.content.height = sizeOf(element, 'height', undefined, down, box.filled);
  box.height = box.content.height + down;
  box.container = container;
  box.isRoughlyFilled = guesses > before || /^h\d$/.test(element.localName);
  box.hasRoughHeight = box.isRoughlyFilled && box.content.height === box.filled;
  boxes.set(element, box);
  return origin.isOut ? 0 : margin.top + box.height + margin.bottom;
}

function rootElement() {
  return require('browser/dom/document').document.documentElement;
}

function boxOf(element) {
  updateLayout();
  if (boxesVersion !== layout.version) {
    boxesVersion = layout.version;
    boxes = new Map();
    guesses = 0;
    const page = { ...NO_AREA, ...viewport };
    place(rootElement(), page, page);
  }
  return boxes.get(element) ?? NO_BOX;
}

// An element, and those that it is drawn inside.
function shownLineage(element) {
  const parent = shownParent(element);
  return parent && isElement(parent) ? [element, ...shownLineage(parent)] : [element];
}

// The same as boxOf, for numbers that the program gets to see.
function measure(element) {
  const box = boxOf(element);
  const fitsItsText = /^inline/.test(element[NODE].style?.display) && !element[NODE].size
    && !(styleValue(element, 'width') && styleValue(element, 'height'));
  if (box !== NO_BOX && (fitsItsText || shownLineage(element).some(isRough))) {
    host.note('simulated-layout', '');
  }
  return box;
}

function resizeViewport(width, height) {
  Object.assign(viewport, { width, height });
  markAllStale();
}

function toJSON() {
  return { ...this };
}

function rectangle(left, top, width, height) {
  const edges = { top, right: left + width, bottom: top + height, left };
  const rect = instanceOf('DOMRect', { x: left, y: top, width, height, ...edges });
  return Object.defineProperty(rect, 'toJSON', { value: toJSON });
}

function transformedBy(area, element) {
  const transform = styleValue(element, 'transform');
  if (!transform || transform === 'none') {
    return area;
  }
  const { matrixOf, transformed } = require('browser/style/transforms');
  const matrix = matrixOf(transform, boxOf(element));
  if (!matrix || styleValue(element, 'transform-origin')) {
    host.note('simulated-layout', '');
  }
  return matrix ? transformed(area, matrix, boxOf(element)) : area;
}

// Where an element is in the window, after transforms and scrolling.
function clientRectOf(element) {
  const box = measure(element);
  const around = box === NO_BOX ? [] : shownLineage(element);
  const fixed = around.findIndex((each) => styleValue(each, 'position') === 'fixed');
  const nearest = element === rootElement() ? 0 : 1;
  const scrollers = around.slice(nearest, fixed < 0 ? undefined : fixed + 1);
  const scrolled = scrollers.reduce((sum, node) => sum + (node[NODE].scrollTop ?? 0), 0);
  const { left, top, width, height } = around.reduce(transformedBy, box);
  return rectangle(left, top - scrolled, width, height);
}

function scrollsItself(element) {
  return element === rootElement() || /auto|scroll|hidden/.test(styleValue(element, 'overflow-y'));
}

function boxFor(api, element) {
  forceLayout(api, element);
  const box = measure(element);
  const isRoughHere = {
    offsetTop: box.hasRoughTop,
    offsetHeight: box.hasRoughHeight,
    clientHeight: box.hasRoughHeight && element !== rootElement(),
    scrollHeight: box.isRoughlyFilled,
    getBoundingClientRect: box.hasRoughTop || box.hasRoughHeight,
  }[api];
  if (isRoughHere) {
    host.note('simulated-layout', '');
  }
  return box;
}

// From the nearest box round it that has a position.
function offsetOf(api, element, side) {
  const { container = NO_AREA, [side]: edge } = boxFor(api, element);
  return Math.round(edge - container[side] - (container.border?.[side] ?? 0));
}

function scrollRoomOf(element) {
  const { height, border, padding, filled } = measure(element);
  const inside = height - border.top - border.bottom;
  const whole = Math.max(inside, filled + padding.top + padding.bottom);
  return Math.round(whole - (element === rootElement() ? viewport.height : inside));
}

const geometryMembers = {
  get offsetWidth() {
    return Math.round(boxFor('offsetWidth', this).width);
  },
  get offsetHeight() {
    return Math.round(boxFor('offsetHeight', this).height);
  },
  get offsetTop() {
    return offsetOf('offsetTop', this, 'top');
  },
  get offsetLeft() {
    return offsetOf('offsetLeft', this, 'left');
  },
  get offsetParent() {
    forceLayout('offsetParent', this);
    const isPlaced = (each) => !/^(static)?$/.test(styleValue(each, 'position'));
    const holds = (each) => each.localName === 'body' || isPlaced(each);
    const hasOne = isVisible(this) && styleValue(this, 'position') !== 'fixed';
    return (hasOne && shownLineage(this).slice(1).find(holds)) || null;
  },
  get clientWidth() {
    const { width, border } = boxFor('clientWidth', this);
    return Math.round(width - border.left - border.right);
  },
  get clientHeight() {
    const { height, border } = boxFor('clientHeight', this);
    const inside = Math.round(height - border.top - border.bottom);
    return this === rootElement() ? viewport.height : inside;
  },
  get scrollWidth() {
    const children = shownChildren(this).filter(isElement);
    const { left } = boxFor('scrollWidth', this);
    const reaches = children.map(boxOf).map((box) => Math.round(box.left + box.width - left));
    return Math.max(this.clientWidth, ...reaches);
  },
  get scrollHeight() {
    const { filled, padding } = boxFor('scrollHeight', this);
    return Math.max(this.clientHeight, Math.round(filled + padding.top + padding.bottom));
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
    forceLayout('scrollTop', this);
    return this[NODE].scrollTop ?? 0;
  },
  set scrollTop(wanted) {
    forceLayout('scrollTop', this);
    const furthest = scrollsItself(this) ? scrollRoomOf(this) : 0;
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
    forceLayout('scrollIntoView', this);
    const scroller = shownLineage(this).slice(1).find(scrollsItself);
    scroller?.scrollTo({ ...options, top: boxOf(this).top - boxOf(scroller).top });
  },
  getBoundingClientRect() {
    boxFor('getBoundingClientRect', this);
    return clientRectOf(this);
  },
};

module.exports = {
  geometryMembers,
  resizeViewport,
  boxOf,
  clientRectOf,
  rectangle,
  measure,
  shownLineage,
  lengthOf,
  scrollsItself,
};
