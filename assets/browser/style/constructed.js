// Style sheets that a program makes, for a document or a shadow root to adopt.

const { completeGlobals } = require('common/names');
const { NODE } = require('browser/dom/tree');
const { invalidate } = require('browser/rendering');
const { markAllStale } = require('browser/style/updates');

/** @type {WeakMap<object, string>} */
const texts = new WeakMap();

function noteChange() {
  markAllStale();
  invalidate();
}

class CSSStyleSheet {
  /** @param {object} [options] */
  constructor(options) {
    if (options) {
      host.notModelled('the options of CSSStyleSheet');
    }
  }

  /** @param {unknown} text */
  replaceSync(text) {
    texts.set(this, String(text));
    noteChange();
  }
}

/** It may be changed in place. @param {PageNode} root @returns {object[]} */
function adoptedBy(root) {
  root[NODE].adopted ??= new Proxy([], {
    set(list, key, value) {
      noteChange();
      return Reflect.set(list, key, value);
    },
  });
  return root[NODE].adopted;
}

const adoptedStyleSheets = {
  get: adoptedBy,
  /** @param {PageNode} root @param {Iterable<object>} sheets */
  set: (root, sheets) => adoptedBy(root).splice(0, Infinity, ...sheets),
};

/** @param {PageNode} root */
const sourcesOf = (root) => adoptedBy(root).map((each) => ({ text: texts.get(each) ?? '' }));

module.exports = completeGlobals({ CSSStyleSheet, adoptedStyleSheets, sourcesOf });
