// The state of form controls.

const { fire } = require('common/event-target');
const { elementsOfTags } = require('browser/dom/live');
const { NODE, attributeOf, announce, lineage } = require('browser/dom/tree');
const { noteState } = require('browser/style/updates');

const CONTROLS = ['button', 'input', 'select', 'textarea'];
const GAUGES = ['progress', 'meter'];
const NUMBER = /^-?(\d+(\.\d+)?|\.\d+)(e[-+]?\d+)?$/i;

const isControl = (element) => CONTROLS.includes(element.localName);
const disables = (node, control) =>
  (node === control || node.localName === 'fieldset') && node.disabled;
const isDisabled = (element) =>
  isControl(element) && lineage(element).some((each) => disables(each, element));
const isToggle = (element) =>
  element.localName === 'input' && /^(checkbox|radio)$/.test(element.type);
const isButton = (element) =>
  isControl(element) && /^(submit|button|reset|image)$/.test(element.type);
const isTextField = (element) =>
  isControl(element) && /^(textarea|text|search|tel|password|email|url|number)$/.test(element.type);
const fieldsIn = (root) => [...root.querySelectorAll('input, select, textarea')];
const optionsOf = (select) => elementsOfTags(select, ['option']);

// The state of a control is painted, but it is no attribute, so observers do not hear of it.
function setState(element, name, value) {
  element[NODE][name] = value;
  announce({ type: 'state', target: element });
  noteState(/:(in)?valid/);
}

// The program's own value ends what the user has typed, and puts the caret after it.
function setValue(element, value) {
  const before = element[NODE].typed ?? controlValue.get(element);
  element[NODE].typed = undefined;
  setState(element, 'value', value);
  if (isTextField(element) && controlValue.get(element) !== before) {
    require('browser/dom/selection').moveCaret(element);
  }
}

// The user has finished with a field, by Enter or by leaving it.
function commit(field) {
  const { uncommitted } = field[NODE];
  field[NODE].uncommitted = undefined;
  if (uncommitted && uncommitted.from !== controlValue.get(field)) {
    fire(field, 'change', 'Event', { bubbles: true });
  }
}

// Whether it is by typing that the user can have that event reach a target.
function hearsTyping(target, type) {
  const page = target[NODE] ? target : target.document;
  const fields = isControl(page) ? [page] : fieldsIn(page);
  const isClicked = (field) => isToggle(field) || field.localName === 'select';
  return type.startsWith('key')
    || (fields.some(isTextField) && (type === 'submit' || !fields.some(isClicked)));
}

function resetControl(element) {
  setValue(element, undefined);
  setState(element, 'checked', undefined);
}

function impliedValue(element) {
  if (element.localName === 'select') {
    const chosen = element.querySelector('option[selected]') ?? element.querySelector('option');
    return chosen?.value ?? '';
  }
  if (element.localName === 'option') {
    return element.textContent;
  }
  return isToggle(element) ? 'on' : '';
}

function positionOf(slider, text) {
  const least = Number(slider.min);
  const most = Math.max(least, Number(slider.max || 100));
  const wanted = NUMBER.test(text) ? Number(text) : (least + most) / 2;
  const within = Math.max(least, Math.min(wanted, most));
  const step = Number(slider.step || 1);
  if (!(step > 0)) {
    return within;
  }
  const steps = Math.min(Math.round((within - least) / step), Math.floor((most - least) / step));
  return Number((least + steps * step).toPrecision(15));
}

// An input holds only what its type allows.
function sanitized(input, text) {
  if (input.type === 'range') {
    return String(positionOf(input, text));
  }
  if (input.type === 'number') {
    const number = input[NODE].typed?.replace(/^\+|\.$/g, '') ?? text;
    return NUMBER.test(number) ? number : '';
  }
  const line = isTextField(input) ? text.replace(/[\r\n]/g, '') : text;
  return /^(email|url)$/.test(input.type) ? line.trim() : line;
}

const controlValue = {
  get(element) {
    if (GAUGES.includes(element.localName)) {
      return Math.max(0, Math.min(Number(attributeOf(element, 'value')), element.max));
    }
    const holdsText = ['textarea', 'output'].includes(element.localName);
    const written = holdsText ? element.textContent : attributeOf(element, 'value');
    const text = element[NODE].value ?? written ?? impliedValue(element);
    return element.localName === 'input' ? sanitized(element, text) : text;
  },
  set(element, value) {
    if (GAUGES.includes(element.localName)) {
      element.setAttribute('value', value);
    } else if (element.localName === 'output') {
      element.textContent = value;
    } else {
      setValue(element, String(value ?? ''));
    }
  },
};

const checkedness = {
  get: (input) => input[NODE].checked ?? input.hasAttribute('checked'),
  set(input, value) {
    if (value && input.type === 'radio') {
      const radios = [...input.ownerDocument.querySelectorAll('input[type=radio]')];
      for (const radio of radios.filter((each) => each.name === input.name)) {
        setState(radio, 'checked', false);
      }
    }
    setState(input, 'checked', Boolean(value));
  },
};

module.exports = {
  value: controlValue, checked: checkedness, isControl, isDisabled, isToggle, fieldsIn, optionsOf,
  resetControl, isButton, isTextField, setState, commit, hearsTyping,
};
