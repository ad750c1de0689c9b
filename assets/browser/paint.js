// Draws the page as lines of text.

const { NODE, childrenOf, shownChildren, isElement } = require('browser/dom/tree');
const { CLICK_TARGET } = require('common/event-target');
const { value: controlValue, isTextField, isToggle } = require('browser/dom/controls');
const { isDrawn, lengthOf, styleValue } = require('browser/style/updates');

const INLINE = /^(a|b|i|em|strong|span|code|small|label|output|td|th|u|mark|sub|sup|slot)$/;
const PIXELS_PER_COLUMN = 10;
const BAR_COLUMNS = 20;
const MOST_COLUMNS = 120;
const MOST_LINES = 200;

// The marks round a control are enum control_mark, so the page's own text must not hold them.
function unmarked(text) {
  return text.replace(/[\x01-\x04]/g, '\ufffd');
}

function marked(element, widget) {
  const target = unmarked(element[CLICK_TARGET]());
  return `\x01${target}${isTextField(element) ? '\x04' : '\x02'}${unmarked(widget)}\x03`;
}

function repeated(glyph, pixels) {
  return glyph.repeat(Math.max(0, Math.min(MOST_COLUMNS, Math.round(pixels / PIXELS_PER_COLUMN))));
}

function barFor(share) {
  return '█'.repeat(Math.round(Math.max(share, 0) * BAR_COLUMNS)).padEnd(BAR_COLUMNS, '░');
}

// Its spaces are kept, and a line break is drawn as a sign.
function fieldText(field) {
  const text = field[NODE].typed ?? controlValue.get(field);
  const shown = field.type === 'password' ? '*'.repeat(text.length) : text;
  return shown.replaceAll(' ', '\u00a0').replaceAll('\n', '\\n').padEnd(8, '_');
}

const WIDGETS = {
  __proto__: null,
  button: (element) => ` ${element.textContent.trim()} `,
  input: fieldText,
  textarea: fieldText,
  select: (element) => `${element.value} ▼`,
  progress: (element) => barFor(element.position),
  img: (element) => element.alt || 'image',
};

// How a control looks, or undefined for any other element.
function widgetFor(element) {
  if (isToggle(element)) {
    return element.checked ? '[x]' : '[ ]';
  }
  const text = WIDGETS[element.localName]?.(element);
  if (text === undefined) {
    return undefined;
  }
  return element.disabled ? `(${text})` : `[${text}]`;
}

// So that an animation can be seen to move.
function indentOf(element) {
  const transform = styleValue(element, 'transform');
  const moved = /translate(?:X|3d)?\((-?[\d.]+)px/.exec(transform)?.[1] ?? 0;
  const left = lengthOf(element, 'left') ?? lengthOf(element, 'margin-left') ?? 0;
  return repeated('\u00a0', Number(moved) + left);
}

// A line that has stayed blank is left out.
function beginLine(lines, text) {
  lines[lines.at(-1).trim() ? lines.length : lines.length - 1] = text;
}

function draw(node, lines) {
  const add = (text) => (lines[lines.length - 1] += text);
  if (node.nodeType === 3) {
    add(unmarked(node.data));
  }
  if (!isElement(node) || !isDrawn(node)) {
    return;
  }
  const widget = widgetFor(node);
  if (widget !== undefined) {
    add(node.disabled ? unmarked(widget) : marked(node, widget));
    return;
  }
  const isBlock = !INLINE.test(node.localName);
  if (isBlock) {
    beginLine(lines, indentOf(node) + (node.localName === 'li' ? '· ' : ''));
  }
  if (shownChildren(node).length === 0 && styleValue(node, 'width')) {
    add(repeated('█', require('browser/layout').boxOf(node).width));
  }
  for (const child of shownChildren(node)) {
    if (lines.length > MOST_LINES) {
      break;
    }
    draw(child, lines);
  }
  if (isBlock) {
    beginLine(lines, '');
  } else if (/^t[dh]$/.test(node.localName)) {
    add(' ');
  }
}

// Gives the page with its controls marked, and without.
function pageAsText(document) {
  const lines = [''];
  draw(document.documentElement, lines);
  const tidy = lines.map((line) => line.replace(/[ \t\n]+/g, ' ').replace(/^ | $/g, ''));
  const shown = tidy.filter((line) => line.trim()).slice(0, MOST_LINES);
  const page = shown.join('\n').replaceAll('\u00a0', ' ');
  return [page, page.replace(/\x01.*?[\x02\x04]|\x03/g, '')];
}

// Pieces of text, with a number wherever so many line breaks are the least that may stand.
function piecesOf(node) {
  if (!isElement(node) || !isDrawn(node)) {
    return node.nodeType === 3 ? [node.data.replace(/[ \t\n]+/g, ' ')] : [];
  }
  const inner = node.localName === 'br' ? ['\n'] : childrenOf(node).flatMap(piecesOf);
  const isInline = INLINE.test(node.localName) || /^(br|button|input|img)$/.test(node.localName);
  const breaks = node.localName === 'p' ? 2 : 1;
  return isInline ? inner : [breaks, ...inner, breaks];
}

// For innerText.
function renderedText(element) {
  if (element.closest('pre')) {
    return element.textContent;
  }
  let text = '';
  let breaks = 0;
  for (const piece of childrenOf(element).flatMap(piecesOf)) {
    if (typeof piece === 'number') {
      breaks = Math.max(breaks, piece);
    } else if (piece !== ' ' || (text && !breaks)) {
      text += (text ? '\n'.repeat(breaks) : '') + piece;
      breaks = 0;
    }
  }
  return text.replace(/ +/g, ' ').replace(/^ | $/gm, '');
}

module.exports = { pageAsText, renderedText };
