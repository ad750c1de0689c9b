// Layout, as far as lessons need it: every element is a block, and they are stacked.

const { NODE, shownChildren, isElement } = require('browser/dom/tree');
const { document } = require('browser/dom/document');
const { noteScroll } = require('browser/rendering');
const { instanceOf } = require('common/names');
const { shownLineage, isGuessed, refuse, vouchFor } = require('browser/accuracy');
const { NO_EDGES, edgesOf, marginsOf, marginsAtTop, collapsed, isOpenAt, isEmpty, isText } =
  require('browser/margins');
const { viewport, layout, updateLayout, forceLayout, styleValue, lengthOf, isDrawn, isVisible } =
  require('browser/style/updates');

const LINE_HEIGHT = 18;
const HEADING_HEIGHTS = { __proto__: null, h1: 37, h2: 27, h3: 22 };
// No text with more characters than its width has room for at this size is sure to fit in one line.
const WIDE_CHARACTER = 10;
const NO_AREA = { top: 0, left: 0, width: 0, height: 0 };
const NO_BOX = { ...NO_AREA, content: NO_AREA, border: NO_EDGES, padding: NO_EDGES, filled: 0 };

let boxes = new Map();
let boxesVersion = 0;
// Of the flow so far. See browser/accuracy.
let doubts = { lines: 0, guesses: 0 };

// The width or height inside the padding. `edges` is what padding and border add to it.
function sizeOf(element, name, whole, edges, natural) {
  const taken = styleValue(element, 'box-sizing') === 'border-box' ? edges : 0;
  const inner = (bound, usual) => (lengthOf(element, bound + name, whole) ?? usual + taken) - taken;
  return Math.max(0, inner('min-', 0), Math.min(inner('', natural), inner('max-', Infinity)));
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

function lineHeightIn(element, text, room) {
  const given = lengthOf(element, 'line-height');
  const hasOwnFont = shownLineage(element).some((each) => (
    ['font', 'font-size', 'line-height'].some((name) => styleValue(each, name))
  ));
  const isGuess = text.trim().length * WIDE_CHARACTER > room || (hasOwnFont && !given);
  doubts = { lines: doubts.lines + Number(!given), guesses: doubts.guesses + Number(isGuess) };
  return given ?? HEADING_HEIGHTS[element.localName] ?? LINE_HEIGHT;
}

// A flow is how far down the blocks have come, how wide they may be, and the `margins` that are
// still to be left. While `isSpent`, the margins that come next have been left by a parent.
function fill(element, start, container) {
  let flow = start;
  for (const child of shownChildren(element)) {
    if (isElement(child) && isDrawn(child)) {
      flow = place(child, flow, container);
    } else if (isText(child)) {
      const height = collapsed(flow.margins) + lineHeightIn(element, child.data, flow.width);
      flow = { ...flow, top: flow.top + height, margins: [], isSpent: false };
    }
  }
  return flow;
}

// The box, but for its height.
function openBox(element, flow, container, image) {
  const room = flow.width;
  const margin = marginsOf(element, room);
  const padding = edgesOf(element, 'padding-*', room);
  const border = edgesOf(element, 'border-*-width');
  const across = padding.left + padding.right + border.left + border.right;
  const origin = originOf(element, { ...flow, top: flow.top + collapsed(flow.margins) }, container);
  const above = flow.isSpent ? [] : [...flow.margins, ...marginsAtTop(element, room)];
  const gap = origin.isOut ? margin.top : collapsed(above) - collapsed(flow.margins);
  const box = { ...origin, top: origin.top + gap, left: origin.left + margin.left };
  const natural = image?.width ?? room - margin.left - margin.right - across;
  const content = {
    top: box.top + border.top + padding.top,
    left: box.left + border.left + padding.left,
    width: sizeOf(element, 'width', room, across, natural),
  };
  const width = content.width + across;
  return { ...box, width, content, margin, border, padding, container, above };
}

function doubtsSince(before) {
  return { lines: doubts.lines - before.lines, guesses: doubts.guesses - before.guesses };
}

// Lays out what is in a box, and gives it its height. Returns the margins that reach out below it.
function closeBox(element, box, image) {
  const { padding, border, content } = box;
  const down = padding.top + padding.bottom + border.top + border.bottom;
  const before = doubts;
  const start = { ...content, margins: [], isSpent: isOpenAt(element, 'top') };
  const end = image ? start : fill(element, start, box.isPlaced ? box : box.container);
  const isOpenBelow = isOpenAt(element, 'bottom');
  box.filled = image?.height ?? end.top - content.top + (isOpenBelow ? 0 : collapsed(end.margins));
  content.height = sizeOf(element, 'height', undefined, down, box.filled);
  box.height = content.height + down;
  const followsContent = lengthOf(element, 'height') === undefined;
  box.doubts.filled = doubtsSince(before);
  box.doubts.height = followsContent ? box.doubts.filled : undefined;
  doubts = followsContent && !box.isOut ? doubts : before;
  return [...(isOpenBelow ? end.margins : []), box.margin.bottom];
}

// Returns the flow after the element.
function place(element, flow, container) {
  const image = element.localName === 'img' ? imageArea(element, flow.width) : undefined;
  const box = openBox(element, flow, container, image);
  const isFromContainer = box.isOut && lengthOf(element, 'top') !== undefined;
  if (!box.isOut && isGuessed(element)) {
    doubts = { ...doubts, guesses: doubts.guesses + 1 };
  }
  box.doubts = { top: isFromContainer ? container.doubts?.top : doubts };
  const below = closeBox(element, box, image);
  boxes.set(element, box);
  if (box.isOut) {
    return flow;
  }
  if (isEmpty(element)) {
    return flow.isSpent ? flow : { ...flow, margins: [...box.above, ...below] };
  }
  const top = flow.top + collapsed(box.above) + box.height;
  return { ...flow, top, margins: below, isSpent: false };
}

const rootElement = () => document.documentElement;
const scrolledBy = (element) => element[NODE].scrollTop ?? 0;

function boxOf(element) {
  updateLayout();
  if (boxesVersion !== layout.version) {
    boxesVersion = layout.version;
    boxes = new Map();
    doubts = { lines: 0, guesses: 0 };
    const page = { ...NO_AREA, ...viewport, margins: [] };
    if (isDrawn(rootElement())) {
      place(rootElement(), page, page);
    }
  }
  return boxes.get(element) ?? NO_BOX;
}

// The same as boxOf, for a number that the program is to use.
function measure(element, dimension) {
  const box = boxOf(element);
  vouchFor(element, box, dimension);
  return box;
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
    refuse(element, 'top');
  }
  return transformed(area, matrix, boxOf(element));
}

// Where an element is in the window, after transforms and scrolling.
function clientRectOf(element) {
  const box = boxOf(element);
  const around = box === NO_BOX ? [] : shownLineage(element);
  const fixed = around.findIndex((each) => styleValue(each, 'position') === 'fixed');
  const nearest = element === rootElement() ? 0 : 1;
  const scrollers = around.slice(nearest, fixed < 0 ? undefined : fixed + 1);
  const scrolled = scrollers.reduce((sum, node) => sum + scrolledBy(node), 0);
  const { left, top, width, height } = around.reduce(transformedBy, box);
  return rectangle(left, top - scrolled, width, height);
}

function scrollsItself(element) {
  return element === rootElement() || /auto|scroll|hidden/.test(styleValue(element, 'overflow-y'));
}

// A program often reads such a member only to force a layout, or to set a style from it.
function boxFor(api, element, dimension) {
  forceLayout(api, element);
  return host.isOnlyStyling(api) ? boxOf(element) : measure(element, dimension);
}

const SOURCES_OF_RECT = {
  x: ['left'], y: ['top'], left: ['left'], top: ['top'], width: ['width'], height: ['height'],
  right: ['left', 'width'], bottom: ['top', 'height'],
};

// Each member is vouched for only when it is read, since most programs want one or two.
function vouchedRect(element, rect) {
  const box = boxOf(element);
  for (const [name, dimensions] of Object.entries(SOURCES_OF_RECT)) {
    const value = rect[name];
    function get() {
      if (!host.isOnlyStyling(name)) {
        dimensions.forEach((dimension) => vouchFor(element, box, dimension));
      }
      return value;
    }
    Object.defineProperty(rect, name, { get, enumerable: true });
  }
  const shown = () => rect.toJSON();
  return Object.defineProperty(rect, Symbol.for('nodejs.util.inspect.custom'), { value: shown });
}

// A scroll that is not smooth is over at once, and says so in a task.
function scrollEnded() {
  return new Promise((resolve) => {
    host.post(0, () => resolve({ interrupted: false }), { carrier: true });
  });
}

const innerWidth = ({ width, border }) => width - border.left - border.right;
const innerHeight = ({ height, border }) => height - border.top - border.bottom;
const viewHeight = (box, element) =>
  (element === rootElement() ? viewport.height : innerHeight(box));
const contentReach = ({ filled, padding }) => filled + padding.top + padding.bottom;

function scrollRoomOf(element) {
  const box = boxOf(element);
  return Math.round(Math.max(innerHeight(box), contentReach(box)) - viewHeight(box, element));
}

// From the nearest box round it that has a position.
const offset = (side) => ({ container = NO_AREA, [side]: edge }) =>
  edge - container[side] - (container.border?.[side] ?? 0);

function scrollWidth(box, element) {
  const children = shownChildren(element).filter(isElement).map(boxOf);
  return Math.max(innerWidth(box), ...children.map(({ left, width }) => left + width - box.left));
}

// A member that gives whole pixels, and rests on that dimension of the box.
const pixels = (api, dimension, read) => (element) =>
  Math.round(read(boxFor(api, element, dimension), element));

function offsetParent(element) {
  forceLayout('offsetParent', element);
  const isPlaced = (each) => !/^(static)?$/.test(styleValue(each, 'position'));
  const holds = (each) => each.localName === 'body' || isPlaced(each);
  const hasOne = isVisible(element) && styleValue(element, 'position') !== 'fixed';
  return (hasOne && shownLineage(element).slice(1).find(holds)) || null;
}

const scrollTop = {
  get(element) {
    forceLayout('scrollTop', element);
    const top = scrolledBy(element);
    // Scrolled to its end, it has gone as far as its content is high.
    if (top > 0 && top === scrollRoomOf(element)) {
      boxFor('scrollTop', element, 'filled');
    }
    return top;
  },
  set(element, wanted) {
    forceLayout('scrollTop', element);
    const furthest = scrollsItself(element) ? scrollRoomOf(element) : 0;
    const top = Math.max(0, Math.min(Math.round(wanted) || 0, furthest));
    if (top !== scrolledBy(element)) {
      element[NODE].scrollTop = top;
      noteScroll(element === rootElement() ? document : element);
    }
  },
};

function scrollTo(element, x, y) {
  if (x?.behavior === 'smooth') {
    host.notModelled('smooth scrolling');
  }
  scrollTop.set(element, (typeof x === 'object' ? x.top : y) ?? scrolledBy(element));
  return scrollEnded();
}

function scrollBy(element, x, y) {
  const top = scrolledBy(element) + ((typeof x === 'object' ? x.top : y) ?? 0);
  return scrollTo(element, { behavior: x?.behavior, top });
}

function scrollIntoView(element, options) {
  forceLayout('scrollIntoView', element);
  const scroller = shownLineage(element).slice(1).find(scrollsItself);
  const top = scroller && boxOf(element).top - boxOf(scroller).top;
  return scroller ? scrollTo(scroller, { ...options, top }) : scrollEnded();
}

function getBoundingClientRect(element) {
  forceLayout('getBoundingClientRect', element);
  return vouchedRect(element, clientRectOf(element));
}

module.exports = {
  boxOf, clientRectOf, rectangle, measure, vouchedRect, scrollsItself,
  // These are members of elements.
  offsetParent, scrollTop, scrollTo, scrollBy, scrollIntoView, getBoundingClientRect,
  offsetWidth: pixels('offsetWidth', 'width', (box) => box.width),
  offsetHeight: pixels('offsetHeight', 'height', (box) => box.height),
  offsetTop: pixels('offsetTop', 'top', offset('top')),
  offsetLeft: pixels('offsetLeft', 'left', offset('left')),
  clientWidth: pixels('clientWidth', 'width', innerWidth),
  clientHeight: (element) =>
    pixels('clientHeight', element === rootElement() ? 'width' : 'height', viewHeight)(element),
  scrollWidth: pixels('scrollWidth', 'width', scrollWidth),
  scrollHeight: pixels('scrollHeight', 'filled', (box, element) =>
    Math.max(viewHeight(box, element), contentReach(box))),
  // Blocks are as wide as their room, so nothing scrolls sideways.
  scrollLeft: {
    get: () => 0,
    set: (element, left) => left > 0 && host.notModelled('scrolling sideways'),
  },
};
