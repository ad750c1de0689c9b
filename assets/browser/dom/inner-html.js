// innerHTML. `list.innerHTML += row` makes every row anew, so a loop of it takes the square
// of its length. But while nothing has come near the old rows, nobody can tell them from new ones,
// and they are kept.

const { insertMarkup, replaceMarkup, serialize, serializeChildren } = require('browser/dom/markup');
const { hasObservers } = require('browser/dom/mutations');
const { NODE, childrenOf, detach, holderOf, insert, isElement } = require('browser/dom/tree');

// Elements that do nothing on being made, and that read back as they are written.
const PLAIN_TAGS = `a abbr article b blockquote br button code dd div dl dt em footer h[1-6] header
  hr i input label li mark ol p s section small span strong sub sup tbody td th thead time tr u ul`
  .split(/\s+/).join('|');
const PLAIN_HOLDER = new RegExp(`^(${PLAIN_TAGS}|body|main|table)$`);
const OTHER_MARKUP = new RegExp(`<(?!/?(${PLAIN_TAGS})[\\s/>])|\\s(autofocus|is|name)\\b|\\r`, 'i');

/** An element that has had a style has a past, which a transition can show.
 * @param {PageNode} element @param {string} html */
function keepsOldChildren(element, html) {
  const { markup, children } = element[NODE];
  return typeof markup === 'string' && !hasObservers() && html.slice(0, markup.length) === markup
    && !children.find(isElement)?.[NODE].style;
}

/** Text at the end is read again, as more may follow it.
 * @param {PageNode} element @param {string} html @returns {string} the markup of all its children */
function addRest(element, html) {
  let kept = element[NODE].markup;
  const last = childrenOf(element).at(-1);
  if (last && !isElement(last)) {
    kept = kept.slice(0, -serialize(last).length);
    detach(last);
  }
  const count = childrenOf(element).length;
  insertMarkup(html.slice(kept.length), element, (/** @type {PageNode[]} */ nodes) => {
    insert(element, nodes, null);
  });
  return kept + childrenOf(element).slice(count).map(serialize).join('');
}

/** @param {PageNode} element @param {string} html */
function setInnerHTML(element, html) {
  const canKeep = keepsOldChildren(element, html);
  const added = canKeep ? html.slice(element[NODE].markup.length) : html;
  const isPlain = PLAIN_HOLDER.test(element.localName) && !OTHER_MARKUP.test(added);
  if (canKeep && isPlain) {
    element[NODE].markup = addRest(element, html);
    return;
  }
  replaceMarkup(holderOf(element), html, element);
  if (isPlain && !hasObservers()) {
    element[NODE].markup = null;
  }
}

/** @param {PageNode} element @returns {string} */
function getInnerHTML(element) {
  const { markup } = element[NODE];
  const html = markup ?? serializeChildren(element);
  element[NODE].markup = markup === undefined ? undefined : html;
  return html;
}

module.exports = { getInnerHTML, setInnerHTML };
