// Style sheets that a program makes, for a document or a shadow root to adopt.

const { completeGlobals } = require('common/names');
const { NODE } = require('browser/dom/tree');
const { noteSheetChange } = require('browser/rendering');

/** @type {WeakMap<object, string>} */
const texts = new WeakMap();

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
    noteSheetChange();
  }
}

/** It may be changed in place. @param {PageNode} root @returns {object[]} */
function adoptedBy(root) {
  root[NODE].adopted ??= new Proxy([], {
    set(list, key, value) {
      noteSheetChange();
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
