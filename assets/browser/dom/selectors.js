// Matches elements against selectors, which the host parses.

const { isControl, isDisabled, isTextField } = require('browser/dom/controls');
const { focusedElement, lastInput } = require('browser/dom/focus');
const { NODE, attributeOf, classesOf, childrenOf, parentOf, outerLineage, isElement, domError } =
  require('browser/dom/tree');

const COMPARISONS = {
  '': () => true,
  '=': (actual, wanted) => actual === wanted,
  '~=': (actual, wanted) => actual.split(/\s+/).includes(wanted),
  '|=': (actual, wanted) => `${actual}-`.startsWith(`${wanted}-`),
  '^=': (actual, wanted) => actual.startsWith(wanted),
  '$=': (actual, wanted) => actual.endsWith(wanted),
  '*=': (actual, wanted) => actual.includes(wanted),
};

// Counted from 1, among all the elements beside it and among those of its tag. The parent keeps
// these until its children change, as a sheet asks for them of every item in a list.
function placeOf(element) {
  const parent = parentOf(element);
  const state = parent?.[NODE] ?? {};
  if (!state.places) {
    const siblings = parent ? childrenOf(parent).filter(isElement) : [element];
    const counts = new Map();
    state.places = new Map(siblings.map((each, index) => {
      const ofType = (counts.get(each.localName) ?? 0) + 1;
      counts.set(each.localName, ofType);
      return [each, { child: index + 1, fromEnd: siblings.length - index, ofType, counts }];
    }));
  }
  return state.places.get(element);
}

function isLastOfType(element) {
  const { ofType, counts } = placeOf(element);
  return ofType === counts.get(element.localName);
}

function isNth(position, formula) {
  const plain = { odd: '2n+1', even: '2n' }[formula.trim()] ?? formula.replace(/\s/g, '');
  const [, factor, offset = 0] = /^(?:([+-]?\d*)n)?([+-]?\d+)?$/.exec(plain) ?? [];
  const step = factor === undefined ? 0 : Number(/\d/.test(factor) ? factor : `${factor}1`);
  const distance = position - Number(offset);
  return step === 0 ? distance === 0 : distance % step === 0 && distance / step >= 0;
}

const aroundFocus = () => (focusedElement() ? outerLineage(focusedElement()) : []);
const showsFocus = (element) => isTextField(element) || !lastInput.isMouse;
const isLink = (element) => element.localName === 'a' && element.hasAttribute('href');

const PSEUDO_CLASSES = {
  __proto__: null,
  'first-child': (element) => placeOf(element).child === 1,
  'last-child': (element) => placeOf(element).fromEnd === 1,
  'only-child': (element) => placeOf(element).child + placeOf(element).fromEnd === 2,
  'nth-child': (element, formula) => isNth(placeOf(element).child, formula),
  'nth-last-child': (element, formula) => isNth(placeOf(element).fromEnd, formula),
  not: (element, selector) => !matcher(selector)(element),
  is: (element, selector) => matcher(selector)(element),
  empty: (element) => childrenOf(element).length === 0,
  checked: (element) => element.checked,
  disabled: (element) => element.disabled || isDisabled(element),
  enabled: (element) => !element.disabled && !isDisabled(element),
  focus: (element) => element.getRootNode().activeElement === element && aroundFocus().length > 0,
  'focus-visible': (element) => PSEUDO_CLASSES.focus(element) && showsFocus(element),
  valid: (element) => require('browser/dom/submission').isValid(element) === true,
  invalid: (element) => require('browser/dom/submission').isValid(element) === false,
  required: (element) => isControl(element) && element.hasAttribute('required'),
  'placeholder-shown': (element) =>
    isTextField(element) && element.hasAttribute('placeholder') && element.value === '',
  'focus-within': (element) => aroundFocus().includes(element),
  'first-of-type': (element) => placeOf(element).ofType === 1,
  'last-of-type': isLastOfType,
  'nth-of-type': (element, formula) => isNth(placeOf(element).ofType, formula),
  where: (element, selector) => matcher(selector)(element),
  root: (element) => element === element.ownerDocument.documentElement,
  hover: (element) => require('browser/mouse').isHovered(element),
  active: (element) => require('browser/mouse').isPressed(element),
  link: isLink,
  visited: () => false,
  defined: (element) => !element.localName.includes('-') || element[NODE].custom === 'defined',
  host: (element, selector) => element[NODE].shadow && (!selector || matcher(selector)(element)),
  modal: (element) => element[NODE].isModal,
  open: (element) => /^(dialog|details)$/.test(element.localName) && element.hasAttribute('open'),
  'popover-open': (element) => element[NODE].isPopoverOpen,
};

// By the kind of part.
const TESTS = {
  '*': () => true,
  t: (element, { name }) => element[NODE].localName === name.toLowerCase(),
  '#': (element, { name }) => attributeOf(element, 'id') === name,
  '.': (element, { name }) => classesOf(element).includes(name),
  '[': (element, { name, comparison, value }) =>
    element.hasAttribute(name) && COMPARISONS[comparison](element.getAttribute(name), value),
  ':': (element, { name, value }) =>
    (PSEUDO_CLASSES[name] ?? host.notModelled(`the selector :${name}`))(element, value),
};

// Whether the parts up to `index` match, with that one on this element.
function matchesAt(element, parts, index) {
  if (!TESTS[parts[index].kind](element, parts[index])) {
    return false;
  }
  const { combinator } = parts[index];
  if (combinator === ',' || combinator === '') {
    return combinator === ',' || matchesAt(element, parts, index - 1);
  }
  const link = ' >'.includes(combinator) ? 'parentElement' : 'previousElementSibling';
  const { kind, name } = parts[index - 1];
  if (link === 'parentElement' && kind === ':' && name === 'host') {
    const root = combinator === '>' ? parentOf(element) : element.getRootNode();
    return Boolean(root?.[NODE].host) && matchesAt(root[NODE].host, parts, index - 1);
  }
  const onlyNearest = '>+'.includes(combinator);
  for (let other = element[link]; other; other = onlyNearest ? null : other[link]) {
    if (matchesAt(other, parts, index - 1)) {
      return true;
    }
  }
  return false;
}

function matcher(selector) {
  const parts = host.parseSelector(String(selector));
  if (!parts) {
    if (String(selector).includes('\\')) {
      host.notModelled('an escape in a selector');
    }
    throw domError(`'${selector}' is not a valid selector.`, 'SyntaxError');
  }
  const ends = [...parts.keys()].filter((index) => (parts[index + 1]?.combinator ?? ',') === ',');
  return (element) => ends.some((index) => matchesAt(element, parts, index));
}

function weightOf({ kind, name, value }) {
  if (kind !== ':') {
    return { '#': 1e6, '.': 1e3, '[': 1e3, t: 1 }[kind] ?? 0;
  }
  const inner = value && /^(not|is|where|host)$/.test(name) ? (specificityOf(value) ?? NaN) : 0;
  const own = /^(not|is|where)$/.test(name) ? 0 : 1e3;
  return name in PSEUDO_CLASSES ? own + inner * Number(name !== 'where') : NaN;
}

// That of a list is its greatest. Undefined for a selector that is not modelled.
function specificityOf(selector) {
  const sums = [];
  for (const part of host.parseSelector(selector) ?? []) {
    sums.push((part.combinator === ',' ? 0 : sums.pop()) + weightOf(part));
  }
  return sums.length === 0 || sums.some(Number.isNaN) ? undefined : Math.max(...sums);
}

// A key is a tag, an id, a class or an attribute. These are an element's.
function keysOn(element) {
  const keys = [element.localName, `#${attributeOf(element, 'id')}`];
  classesOf(element).forEach((name) => keys.push(`.${name}`));
  element[NODE].attributes.forEach((value, name) => {
    keys.push(`[${name.toLowerCase()}`, `[${name.toLowerCase()}=${value}`);
  });
  return keys;
}

function keysOfPart({ kind, name, comparison, value }) {
  if (kind === ':') {
    return /^(is|where)$/.test(name) ? keysNeededBy(value) : [];
  }
  const attribute = `[${name.toLowerCase()}${comparison === '=' ? `=${value}` : ''}`;
  return { t: name.toLowerCase(), '#': `#${name}`, '.': `.${name}`, '[': attribute }[kind] ?? [];
}

// An element can match only if each of these keys is on it or above it. A list needs none for sure.
function keysNeededBy(selector) {
  const parts = host.parseSelector(selector) ?? [];
  const keys = [];
  let isSibling = false;
  for (const part of parts.toReversed()) {
    keys.push(isSibling ? [] : keysOfPart(part));
    isSibling = part.combinator ? '+~'.includes(part.combinator) : isSibling;
  }
  return parts.findLastIndex((part) => part.combinator === ',') > 0 ? [] : keys.flat();
}

module.exports = { matcher, specificityOf, keysOn, keysNeededBy };
