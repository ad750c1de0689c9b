// The options of a <select>, as a list that a program can change.

const { prototypeOf } = require('common/names');
const { optionsOf } = require('browser/dom/controls');
const { createElement } = require('browser/dom/element');
const { isIndex } = require('browser/dom/lists');
const { detach } = require('browser/dom/tree');

/** @param {any} select @param {any} option @param {any} before an option or its index */
function add(select, option, before) {
  const next = typeof before === 'number' ? optionsOf(select)[before] : before;
  (next?.parentNode ?? select).insertBefore(option, next ?? null);
}

/** Without an index, it removes the select itself. @param {any} select @param {number[]} given */
function remove(select, ...given) {
  const node = given.length > 0 ? optionsOf(select)[given[0]] : select;
  if (node) {
    detach(node);
  }
}

/** @param {any} select @param {number} length */
function setLength(select, length) {
  optionsOf(select).slice(length).forEach(detach);
  for (let count = optionsOf(select).length; count < length; count++) {
    add(select, createElement('option'), null);
  }
}

/** @param {any} select @param {number} index @param {any} option null removes the old one */
function setOption(select, index, option) {
  remove(select, index);
  if (option) {
    setLength(select, Math.max(select.length, index));
    add(select, option, index);
  }
}

/** @param {any} select */
function collectionOf(select) {
  /** @param {string | symbol} key */
  const isOfSelect = (key) => /^(add|remove|length|selectedIndex)$/.test(String(key));
  /** @param {string | symbol} key */
  const memberOf = (key) => select[key].bind?.(select) ?? select[key];
  return new Proxy(select.getElementsByTagName('option'), {
    get: (list, key) => (isOfSelect(key) ? memberOf(key) : list[key]),
    set(list, key, value) {
      if (isIndex(key)) {
        setOption(select, Number(key), value);
        return true;
      }
      return Reflect.set(isOfSelect(key) ? select : list, key, value);
    },
  });
}

/** As in select[0]. @param {any} select */
function exposeOptions(select) {
  for (let index = select.length - 1; index >= 0 && !Object.hasOwn(select, index); index--) {
    Object.defineProperty(select, index, {
      configurable: true,
      get: () => optionsOf(select)[index],
      set(option) {
        setOption(select, index, option);
      },
    });
  }
}

/** @param {unknown} text @param {unknown} value @param {unknown} isDefault
 * @param {unknown} isSelected */
function Option(text = '', value = undefined, isDefault = false, isSelected = false) {
  const option = createElement('option');
  option.textContent = text;
  if (value !== undefined) {
    option.setAttribute('value', value);
  }
  option.toggleAttribute('selected', Boolean(isDefault || isSelected));
  return option;
}
Option.prototype = prototypeOf('HTMLOptionElement');

/** @type {Record<string, NodeAccessor>} */
const accessors = {
  length: { get: (select) => optionsOf(select).length, set: setLength },
  selectedIndex: {
    get: (select) =>
      optionsOf(select).findIndex((/** @type {any} */ option) => option.value === select.value),
    set: (select, index) => (select.value = optionsOf(select)[index]?.value),
  },
  selected: {
    get: (option) => option.closest('select')?.value === option.value,
    set(option, wanted) {
      const select = option.closest('select');
      option.toggleAttribute('selected', Boolean(wanted) && !select);
      if (select && wanted) {
        select.value = option.value;
      }
    },
  },
};

module.exports = { ...accessors, add, remove, options: collectionOf, exposeOptions, Option };
