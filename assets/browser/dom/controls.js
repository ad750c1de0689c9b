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

const controlMembers = {
  get value() {
    if (GAUGES.includes(this.localName)) {
      return Math.max(0, Math.min(Number(attributeOf(this, 'value')), this.max));
    }
    const holdsText = ['textarea', 'output'].includes(this.localName);
    const written = holdsText ? this.textContent : attributeOf(this, 'value');
    const text = this[NODE].value ?? written ?? impliedValue(this);
    return this.localName === 'input' ? sanitized(this, text) : text;
  },
  set value(value) {
    if (GAUGES.includes(this.localName)) {
      this.setAttribute('value', value);
    } else if (this.localName === 'output') {
      this.textContent = value;
    } else {
      setState(this, 'value', String(value ?? ''));
    }
  },
  get checked() {
    return this[NODE].checked ?? this.hasAttribute('checked');
  },
  set checked(value) {
    if (value && this.type === 'radio') {
      const radios = [...this.ownerDocument.querySelectorAll('input[type=radio]')];
      for (const radio of radios.filter((each) => each.name === this.name)) {
        radio.checked = false;
      }
    }
    setState(this, 'checked', Boolean(value));
  },
};

module.exports = {
  controlMembers, isControl, isDisabled, isToggle, fieldsIn, optionsOf, resetControl,
};
