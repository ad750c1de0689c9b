// Finding forms and their controls by name, and reading them with FormData.

const { isHeard } = require('common/event-target');
const { completeGlobals } = require('common/names');
const { NodeList, HTMLCollection } = require('browser/dom/lists');
const { isButton, isToggle, fieldsIn } = require('browser/dom/controls');
const { elementsOfTags } = require('browser/dom/live');
const { attributeOf, findBelow, findById, rootOf, subtree } = require('browser/dom/tree');

const CONTROLS = ['button', 'fieldset', 'input', 'output', 'select', 'textarea'];

// Controls that share a name, as radio buttons do.
class RadioNodeList extends NodeList {
  get value() {
    return [...this].find((radio) => radio.checked)?.value ?? '';
  }

  set value(value) {
    const chosen = [...this].find((radio) => radio.value === String(value));
    if (chosen) {
      chosen.checked = true;
    }
  }
}

function namesOf(element) {
  return [attributeOf(element, 'id'), attributeOf(element, 'name')].filter(Boolean);
}

// A live list, whose members can also be had by id or name. `choose` picks among namesakes.
function namedList(root, tags, choose) {
  const current = () => elementsOfTags(root, tags);
  function namedItem(name) {
    const found = current().filter((each) => namesOf(each).includes(name));
    return name && found.length > 0 ? choose(found) : null;
  }
  return new Proxy(HTMLCollection.live(current), {
    has: (list, key) => key in list || namedItem(key) !== null,
    get: (list, key) =>
      key === 'namedItem' ? namedItem : (list[key] ?? namedItem(key) ?? undefined),
  });
}

// As document.forms and document.images are.
function collectionOf(document, tag) {
  return namedList(document, [tag], (found) => found[0]);
}

function controlsOf(form) {
  const oneOrGroup = (found) => (found.length > 1 ? new RadioNodeList(found) : found[0]);
  return namedList(form, CONTROLS, oneOrGroup);
}

// As in form.email or form[0]. A control hides even the form's own member of that name.
function exposeOnForm(control, form) {
  const indexes = Array.from({ length: controlsOf(form).length }, (unused, index) => index);
  for (const name of [...indexes, ...namesOf(control)]) {
    Object.defineProperty(form, name, { configurable: true, get: () => controlsOf(form)[name] });
  }
}

// A label is for the control that it names, or else for the first one in it.
function labels(control) {
  const controlOf = (label) => (label.hasAttribute('for')
    ? findById(rootOf(label), label.htmlFor)
    : findBelow(label, (element) => element.labels));
  const isForIt = (node) => node.localName === 'label' && controlOf(node) === control;
  const current = () => subtree(rootOf(control)).filter(isForIt);
  return control.type === 'hidden' ? null : NodeList.live(current);
}

function isSubmitted(control) {
  if (!control.name || control.disabled || isButton(control)) {
    return false;
  }
  return !isToggle(control) || control.checked;
}

function fieldsOf(form) {
  if (form?.localName !== 'form') {
    throw new TypeError(
      "Failed to construct 'FormData': parameter 1 is not of type 'HTMLFormElement'.",
    );
  }
  if (isHeard(form, 'formdata')) {
    host.notModelled('the formdata event');
  }
  const controls = fieldsIn(form).filter(isSubmitted);
  return controls.map((control) => [control.name, control.value]);
}

// With no files to hold, it is the same list of pairs as a query is.
class FormData {
  #fields;

  static {
    const methods = ['append', 'delete', 'get', 'getAll', 'has', 'set', 'keys', 'values'];
    for (const name of [...methods, 'entries', Symbol.iterator]) {
      this.prototype[name] = function (...args) {
        if (args[1] instanceof require('common/blob').Blob) {
          host.notModelled('a file in FormData');
        }
        return this.#fields[name](...args);
      };
    }
  }

  constructor(form) {
    const { URLSearchParams } = require('common/url/search-params');
    this.#fields = new URLSearchParams(form === undefined ? [] : fieldsOf(form));
  }

  forEach(callback, thisArgument) {
    this.#fields.forEach((value, name) => callback.call(thisArgument, value, name, this));
  }
}

module.exports = completeGlobals({
  collectionOf, controlsOf, exposeOnForm, labels, FormData, RadioNodeList,
});
