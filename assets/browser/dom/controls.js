// The state of form controls.

const { NODE, attributeOf, announce, lineage } = require('browser/dom/tree');

const CONTROLS = ['button', 'input', 'select', 'textarea'];
const GAUGES = ['progress', 'meter'];

const isControl = (element) => CONTROLS.includes(element.localName);
const disables = (node, control) =>
  (node === control || node.localName === 'fieldset') && node.disabled;
const isDisabled = (element) =>
  isControl(element) && lineage(element).some((each) => disables(each, element));
const isToggle = (element) =>
  element.localName === 'input' && /^(checkbox|radio)$/.test(element.type);
const fieldsIn = (root) => [...root.querySelectorAll('input, select, textarea')];
const optionsOf = (select) => [...select.querySelectorAll('option')];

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
  if (element.type === 'range') {
    return String(Math.round((Number(element.min) + Number(element.max || 100)) / 2));
  }
  return isToggle(element) ? 'on' : '';
}

const controlMembers = {
  get value() {
    if (GAUGES.includes(this.localName)) {
      return Math.max(0, Math.min(Number(attributeOf(this, 'value')), this.max));
    }
    const holdsText = ['textarea', 'output'].includes(this.localName);
    const written = holdsText ? this.textContent : attributeOf(this, 'value');
    return this[NODE].value ?? written ?? impliedValue(this);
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
