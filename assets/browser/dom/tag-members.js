// Members that only some tags have. On any other tag, such a name is free for the program's use.

const { optionsOf } = require('browser/dom/controls');
const { attributeOf } = require('browser/dom/tree');

const CONTROL = 'button input select textarea';
const submission = () => require('browser/dom/submission');
const linkPart = (part) => ({
  get: (link) => require('browser/navigation').resolve(attributeOf(link, 'href'))[part],
});

function attribute(name, convert) {
  return {
    get: (element) => convert(attributeOf(element, name)),
    set: (element, value) => element.setAttribute(name, value),
  };
}

function method(name) {
  return { get: (element) => submission()[name].bind(null, element) };
}

// By the tags that have them. `get` and `set` take the element.
const MEMBERS = {
  a: { hash: linkPart('hash'), pathname: linkPart('pathname'), search: linkPart('search') },
  form: {
    elements: { get: (form) => require('browser/dom/forms').controlsOf(form) },
    length: { get: (form) => form.elements.length },
    requestSubmit: method('submit'),
    reset: method('reset'),
  },
  [`form ${CONTROL}`]: {
    checkValidity: method('checkValidity'),
    reportValidity: method('checkValidity'),
  },
  [CONTROL]: {
    form: { get: (control) => control.closest('form') },
    validity: { get: (control) => submission().validityOf(control) },
    validationMessage: { get: (control) => submission().messageFor(control) },
    setCustomValidity: method('setCustomValidity'),
  },
  input: {
    min: attribute('min', (text) => text ?? ''),
    max: attribute('max', (text) => text ?? ''),
    valueAsNumber: { get: (input) => Number.parseFloat(input.value) },
  },
  'input textarea': { maxLength: attribute('maxlength', (text) => Number(text ?? -1)) },
  'progress meter': { max: attribute('max', (text) => Number(text ?? 1)) },
  progress: { position: { get: (bar) => (bar.hasAttribute('value') ? bar.value / bar.max : -1) } },
  select: {
    options: { get: (select) => select.getElementsByTagName('option') },
    length: { get: (select) => optionsOf(select).length },
    selectedIndex: {
      get: (select) => optionsOf(select).findIndex((option) => option.value === select.value),
      set(select, index) {
        select.value = optionsOf(select)[index]?.value;
      },
    },
  },
  option: { text: { get: (option) => option.textContent.trim() } },
};

// A program may set these, but to read one that it has not set would give a wrong answer.
const UNMODELLED = {
  'input textarea': 'files labels selectionStart selectionEnd setSelectionRange defaultValue',
  select: 'selectedOptions add multiple',
  form: 'action method',
  option: 'selected index',
  img: 'complete naturalWidth naturalHeight decode',
  'img canvas': 'width height',
  'audio video': 'paused currentTime duration load',
  'table tbody': 'rows tBodies insertRow deleteRow',
  tr: 'cells rowIndex insertCell',
  dialog: 'show close returnValue',
};

function keep(element, name, value) {
  const plain = { writable: true, enumerable: true, configurable: true };
  Object.defineProperty(element, name, { value, ...plain });
}

function unmodelledMembers(tags, names) {
  const stop = (name) => (element) => host.notModelled(`${element.localName}.${name}`);
  return [tags, Object.fromEntries(names.split(' ').map((name) => [name, { get: stop(name) }]))];
}

function defineTagMembers(prototype) {
  const others = Object.entries(UNMODELLED).map(([tags, names]) => unmodelledMembers(tags, names));
  const groups = [...Object.entries(MEMBERS), ...others];
  function find(element, name) {
    const has = ([tags, members]) => name in members && tags.split(' ').includes(element.localName);
    return groups.find(has)?.[1][name];
  }
  for (const name of groups.flatMap(([, members]) => Object.keys(members))) {
    Object.defineProperty(prototype, name, {
      configurable: true,
      get() {
        return find(this, name)?.get(this);
      },
      set(value) {
        const set = find(this, name)?.set;
        return set ? set(this, value) : keep(this, name, value);
      },
    });
  }
}

module.exports = { defineTagMembers };
