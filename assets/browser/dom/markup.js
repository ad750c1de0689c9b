// Between nodes and HTML text.

const { Text, Comment, DocumentFragment } = require('browser/dom/node');
const { createElement, setAttribute, registry } = require('browser/dom/element');
const { NODE, childrenOf, holderOf, isElement, insert, reacting, replaceAll } =
  require('browser/dom/tree');

const VOID_TAGS = /^(area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
const ESCAPES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\u00a0': '&nbsp;' };
const SUMMARY_LENGTH = 60;

// Builds a tree one token at a time, so that a page's scripts can run in between.
class Builder {
  constructor(root, runsScripts = false) {
    this.runsScripts = runsScripts;
    this.open = [root];
  }

  // Returns the element that the token closes, if it closes one.
  take(token) {
    if (token.kind === 'close') {
      return this.open.pop();
    }
    const parent = this.open.at(-1);
    const node = this.nodeFor(token, parent);
    // Only the page's own parser runs the scripts that it makes.
    Object.assign(node[NODE], { token, byParser: true, started: !this.runsScripts });
    setAttributes(node, token.attributes ?? []);
    insert(holderOf(parent), [node], null);
    if (token.kind === 'open') {
      this.open.push(node);
    }
    return undefined;
  }

  // The page's own parser constructs a custom element at once. Any other upgrades it afterwards.
  nodeFor({ kind, text }, parent) {
    if (kind !== 'open') {
      return kind === 'text' ? new Text(text) : new Comment(text);
    }
    const isSvg = text === 'svg' || (parent[NODE].isSvg && parent.localName !== 'foreignobject');
    const isInert = holdsInert(parent);
    const custom = this.runsScripts && !isInert && !isSvg && registry.create(text);
    return custom || createToUpgrade(text, isSvg, isInert);
  }
}

// What is in a template neither loads anything nor becomes a custom element.
function holdsInert(node) {
  return node[NODE].isInert || node[NODE].name === 'TEMPLATE';
}

function createToUpgrade(tag, isSvg, isInert) {
  const element = createElement(tag, isSvg);
  element[NODE].isInert = isInert;
  if (!isInert) {
    registry.upgradeLater(element);
  }
  return element;
}

const setAttributes = reacting((element, attributes) => {
  attributes.forEach((each) => setAttribute(element, each.name, each.value, each));
});

// `put` is given the nodes. Custom elements among them are upgraded once they are in their place.
const insertMarkup = reacting((html, context, put) => {
  const fragment = new DocumentFragment();
  fragment[NODE].isInert = holdsInert(context);
  const builder = new Builder(fragment);
  const tokens = host.parseFragment(String(html), context.localName ?? 'div');
  tokens.forEach((token) => builder.take(token));
  put([fragment]);
});

function escaped(text, pattern) {
  return text.replace(pattern, (character) => ESCAPES[character]);
}

function serializeChildren(node) {
  return childrenOf(holderOf(node)).map(serialize).join('');
}

function serialize(node) {
  if (node instanceof Comment) {
    return `<!--${node.data}-->`;
  }
  if (node instanceof Text) {
    const isRaw = /^(script|style|noscript)$/.test(node.parentNode?.localName);
    return isRaw ? node.data : escaped(node.data, /[&<>\u00a0]/g);
  }
  const attributes = [...node[NODE].attributes].map(
    ([name, value]) => ` ${name}="${escaped(value, /[&"<>]/g)}"`,
  );
  const tag = node[NODE].isSvg ? node.tagName : node.localName;
  const start = `<${tag}${attributes.join('')}>`;
  if (VOID_TAGS.test(node.localName)) {
    return start;
  }
  return `${start}${serializeChildren(node)}</${tag}>`;
}

// How the console shows a node.
function summary(node) {
  if (!isElement(node)) {
    return node.nodeName;
  }
  const html = serialize(node).replace(/\s+/g, ' ');
  return html.length > SUMMARY_LENGTH ? `${html.slice(0, html.indexOf('>') + 1)}…` : html;
}

function copyOf(node, deep, isInert = node[NODE].isInert) {
  const copy = isElement(node)
    ? createToUpgrade(node.localName, node[NODE].isSvg, isInert)
    : new node.constructor(node[NODE].data);
  // A script that has run does not run again as a copy.
  copy[NODE].started = node[NODE].started;
  node[NODE].attributes?.forEach((value, name) => setAttribute(copy, name, value));
  if (deep) {
    const staysInert = holdsInert(copy) || isInert;
    const children = childrenOf(holderOf(node)).map((child) => copyOf(child, true, staysInert));
    insert(holderOf(copy), children, null);
  }
  return copy;
}

const innerHTML = {
  get: serializeChildren,
  set: (node, html) => insertMarkup(html ?? '', node[NODE].host ?? node, (nodes) => {
    replaceAll(holderOf(node), nodes);
  }),
};

const outerHTML = {
  get: serialize,
  set: (node, html) => insertMarkup(html, node.parentNode, (nodes) => node.replaceWith(...nodes)),
};

module.exports = {
  Builder, insertMarkup, innerHTML, outerHTML, summary, VOID_TAGS, clone: reacting(copyOf),
};
