// Gives elements their styles, and shows each change to what starts transitions and animations.

const { NODE, attributeOf, childrenOf, isElement, rootOf, shownParent, subtree, textOf } =
  require('browser/dom/tree');

const NOTHING = new Map();

/** @type {Map<PageNode, any>} By document or shadow root. Null where there is no sheet. */
const sheets = new Map();

/** @param {PageNode} element */
function sourceIn(element) {
  const text = element[NODE].name === 'LINK' ? element[NODE].sheetText : textOf(element);
  const isOn = text && attributeOf(element, 'disabled') === null;
  return isOn ? [{ text, media: attributeOf(element, 'media') ?? '' }] : [];
}

/** @param {PageNode} node */
const holdsSheet = (node) => node[NODE].name === 'STYLE' || node[NODE].name === 'LINK';

/** @param {PageNode} root */
function sheetOf(root) {
  if (!sheets.has(root)) {
    const sources = subtree(root).filter(holdsSheet).flatMap(sourceIn);
    if (root[NODE].adopted) {
      sources.push(...require('browser/style/constructed').sourcesOf(root));
    }
    const sheet = sources.length > 0 ? require('browser/style/sheets').readSheets(sources) : null;
    sheets.set(root, sheet);
  }
  return sheets.get(root);
}

/** Whether any selector in use has this in it. @param {RegExp} pattern */
function selectorsUse(pattern) {
  /** @param {any} sheet */
  const uses = (sheet) => (sheet.uses[pattern.source] ??= pattern.test(sheet.selectors));
  return [...sheets.values()].filter(Boolean).some(uses);
}

/** What the browser's own sheet says. @param {PageNode} element @returns {string} */
function usualDisplay(element) {
  const { name, attributes, isPopoverOpen } = element[NODE];
  const tag = name.toLowerCase();
  const isOpen = isPopoverOpen || (tag === 'dialog' && attributes.has('open'));
  const isClosed = !isOpen && (tag === 'dialog' || attributes.has('popover'));
  if (isClosed || attributes.has('hidden')) {
    return 'none';
  }
  const display = host.recorded('tag-displays', tag) ?? 'inline';
  return isPopoverOpen && display === 'inline' ? 'block' : display;
}

/** Weakest first. @param {PageNode} element @param {PageNode} root
 * @returns {{ isStarting: boolean }[]} */
function rulesFor(element, root) {
  const { shadow } = element[NODE];
  /** @param {any} sheet @returns {{ isStarting: boolean, isForHost: boolean }[]} */
  const from = (sheet) =>
    (sheet ? require('browser/style/sheets').likelyRules(sheet, element) : []);
  return [
    ...from(shadow && sheetOf(shadow)).filter((rule) => rule.isForHost),
    ...from(sheetOf(root)).filter((rule) => !rule.isForHost),
  ];
}

/** @param {PageNode} element @param {object[]} rules @returns {Style} */
function styleFrom(element, rules) {
  const above = shownParent(element);
  const parent = above?.[NODE].style;
  const isPlain = rules.length === 0 && !element[NODE].attributes.has('style');
  const declared = isPlain
    ? NOTHING
    : require('browser/style/cascade').cascade(element, rules, parent);
  const display = declared.get('display') ?? usualDisplay(element);
  const isRendered = display !== 'none' && Boolean(above) && (parent?.isRendered ?? true);
  return { element, parent, declared, display, isRendered };
}

/** @param {Style | undefined} old @param {Style} style */
function differsInLayout(old, style) {
  if (old?.display !== style.display || old.declared === style.declared) {
    return old?.display !== style.display;
  }
  const { affectsLayout } = require('browser/style/properties');
  return [...old.declared.keys(), ...style.declared.keys()].some(
    (name) => old.declared.get(name) !== style.declared.get(name) && affectsLayout(name),
  );
}

/** @param {PageNode} element @param {PageNode} root @returns {boolean} whether layout changes */
function restyleOne(element, root) {
  const state = element[NODE];
  const old = state.style;
  const rules = rulesFor(element, root);
  const style = styleFrom(element, rules.filter((rule) => !rule.isStarting));
  state.style = style;
  if (state.transitions || style.declared.has('transition-duration')
    || style.declared.has('transition-delay')) {
    const starting = () => rules.some((rule) => rule.isStarting) && styleFrom(element, rules);
    const before = old?.isRendered ? old : starting();
    require('browser/style/transitions').updateTransitions(before || undefined, style);
  }
  if (state.animations || style.declared.has('animation-name')) {
    const scopes = [state.shadow, root].filter(Boolean).map(sheetOf);
    require('browser/style/animations').updateAnimations(style, scopes);
  }
  state.hasChanged = false;
  return differsInLayout(old, style);
}

/** An element and all below it. Slots come before what they show, which inherits from them.
 * @param {PageNode} element @returns {boolean} whether layout changes */
function restyle(element, root = rootOf(element)) {
  let changesLayout = restyleOne(element, root);
  const { shadow } = element[NODE];
  for (const holder of shadow ? [shadow, element] : [element]) {
    for (const child of childrenOf(holder).filter(isElement)) {
      changesLayout = restyle(child, holder === shadow ? shadow : root) || changesLayout;
    }
  }
  return changesLayout;
}

module.exports = { restyle, usualDisplay, holdsSheet, selectorsUse, sheets };
