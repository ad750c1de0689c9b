// The cascade: which of the declarations that apply to an element wins, for each property.

const { NODE, attributeOf } = require('browser/dom/tree');
const { declarationsIn, expand } = require('browser/style/declarations');
const { replaceCalls } = require('browser/style/syntax');
const { computedValue } = require('browser/style/values');

/** @typedef {{ name: string, value: string, isImportant: boolean, pairs?: string[][] }} Written */

/** @param {PageNode} element @returns {Written[]} */
function inlineDeclarations(element) {
  const text = attributeOf(element, 'style') ?? '';
  const state = element[NODE];
  if (state.inline?.text !== text) {
    state.inline = { text, declarations: declarationsIn(text) };
  }
  return state.inline.declarations;
}

/** A variable that leads back to itself has no value.
 * @param {string} text @param {Map<string, string>} own @param {Style | undefined} parent
 * @param {string[]} underWay @returns {string} */
function substitute(text, own, parent, underWay = []) {
  return replaceCalls(text, /var\(/, (/** @type {string} */ inside) => {
    const [, name, fallback = ''] = /^\s*([^\s,]*)\s*(?:,\s*([^]*))?/.exec(inside) ?? [];
    const written = own.get(name) ?? (parent ? computedValue(parent, name) : '');
    const value = underWay.includes(name) ? '' : written || fallback;
    return substitute(value, own, parent, [...underWay, name]);
  });
}

/** @param {PageNode} element @param {{ matches: Function, declarations: Written[] }[]} rules
 * weakest first @param {Style | undefined} parent @returns {Map<string, string>} */
function cascade(element, rules, parent) {
  const written = rules.flatMap((rule) => (rule.matches(element) ? rule.declarations : []));
  written.push(...inlineDeclarations(element));
  written.sort((first, second) => Number(first.isImportant) - Number(second.isImportant));
  const variables = written.filter(({ name }) => name.startsWith('--'));
  const own = new Map(variables.map(({ name, value }) => [name, value]));
  return new Map(written.flatMap(
    ({ name, value, pairs }) => pairs ?? expand(name, substitute(value, own, parent) || 'unset'),
  ));
}

module.exports = { cascade };
