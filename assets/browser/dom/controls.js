// The state of form controls.

const { elementsOfTags } = require('browser/dom/live');
const { NODE, attributeOf, announce, lineage } = require('browser/dom/tree');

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
const fieldsIn = (root) => [...root.querySelectorAll('input, select, textarea')];
const optionsOf = (select) => elementsOfTags(select, ['option']);

// The state of a control is painted, but it is no attribute, so observers do not hear of it.
function setState(element, name, value) {
  element[NODE][name] = value;
  announce({ type: 'state', target: element });
}

function resetControl(element) {
  setState(element, 'value', undefined);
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
    return NUMBER.test(text) ? text : '';
  }
  const isTyped = /^(text|search|tel|password|email|url)$/.test(input.type);
  const line = isTyped ? text.replace(/[\r\n]/g, '') : text;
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
      setState(element, 'value', String(value ?? ''));
    }
  },
};

const checkedness = {
  get: (input) => input[NODE].checked ?? input.hasAttribute('checked'),
  set(input, value) {
    if (value && input.type === 'radio') {
      const radios = [...input.ownerDocument.querySelectorAll('input[type=radio]')];
      for (const radio of radios.filter((each) => each.name === input.name)) {
        radio.checked = false;
      }
    }
    setState(input, 'checked', Boolean(value));
  },
};

module.exports = {
  controlValue, checkedness, isControl, isDisabled, isToggle, fieldsIn, optionsOf, resetControl,
};
