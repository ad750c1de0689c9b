// Between nodes and HTML text.

const { Text, Comment, DocumentFragment } = require('browser/dom/node');
const { createElement, setAttribute } = require('browser/dom/element');
const { NODE, childrenOf, holderOf, isElement, insert } = require('browser/dom/tree');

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
    const Leaf = token.kind === 'text' ? Text : Comment;
    const isInSvg = parent[NODE].isSvg && parent.localName !== 'foreignobject';
    const isSvg = isInSvg || token.text === 'svg';
    const node = token.kind === 'open' ? createElement(token.text, isSvg) : new Leaf(token.text);
    // Only the page's own parser runs the scripts that it makes.
    Object.assign(node[NODE], { token, byParser: true, started: !this.runsScripts });
    token.attributes?.forEach((each) => setAttribute(node, each.name, each.value, each));
    insert(holderOf(parent), [node], null);
    if (token.kind === 'open') {
      this.open.push(node);
    }
    return undefined;
  }
}

function parse(html, parent) {
  const fragment = new DocumentFragment();
  const builder = new Builder(fragment);
  const tokens = host.parseFragment(String(html), parent.localName ?? 'div');
  tokens.forEach((token) => builder.take(token));
  return [fragment];
}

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
  const start = `<${node.localName}${attributes.join('')}>`;
  if (VOID_TAGS.test(node.localName)) {
    return start;
  }
  return `${start}${serializeChildren(node)}</${node.localName}>`;
}

// How the console shows a node.
function summary(node) {
  if (!isElement(node)) {
    return node.nodeName;
  }
  const html = serialize(node).replace(/\s+/g, ' ');
  return html.length > SUMMARY_LENGTH ? `${html.slice(0, html.indexOf('>') + 1)}…` : html;
}

function clone(node, deep) {
  const copy = isElement(node)
    ? createElement(node.localName, node[NODE].isSvg)
    : new node.constructor(node[NODE].data);
  // A script that has run does not run again as a copy.
  copy[NODE].started = node[NODE].started;
  node[NODE].attributes?.forEach((value, name) => setAttribute(copy, name, value));
  if (deep) {
    const children = childrenOf(holderOf(node)).map((child) => clone(child, true));
    insert(holderOf(copy), children, null);
  }
  return copy;
}

module.exports = { Builder, parse, serialize, serializeChildren, summary, clone };
