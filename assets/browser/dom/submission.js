// Checking, submitting and resetting a form.

const { Event } = require('common/event');
const { dispatch } = require('common/event-target');
const { instanceOf } = require('common/names');
const { SubmitEvent } = require('browser/events');
const { isToggle, fieldsIn, resetControl } = require('browser/dom/controls');
const { NODE, attributeOf } = require('browser/dom/tree');

function isBlank(control) {
  if (control.type !== 'radio') {
    return isToggle(control) ? !control.checked : control.value === '';
  }
  const group = fieldsIn(control.form ?? control.ownerDocument);
  return !group.some((radio) => radio.name === control.name && radio.checked);
}

function validityOf(control) {
  const { value } = control;
  const fails = (pattern) => value !== '' && !new RegExp(`^(?:${pattern})$`, 'u').test(value);
  const number = control.type === 'number' ? Number.parseFloat(value) : NaN;
  const faults = {
    valueMissing: control.required && isBlank(control),
    typeMismatch: control.type === 'email' && fails('[^@\\s]+@[^@\\s]+'),
    patternMismatch: control.hasAttribute('pattern') && fails(attributeOf(control, 'pattern')),
    rangeUnderflow: number < Number.parseFloat(control.min),
    rangeOverflow: number > Number.parseFloat(control.max),
    // Only typing can break the limits of length.
    tooShort: false,
    tooLong: false,
    customError: Boolean(control[NODE].customError),
  };
  return instanceOf('ValidityState', { ...faults, valid: !Object.values(faults).includes(true) });
}

function messageFor(control) {
  const message = control[NODE].customError ?? '';
  return message || validityOf(control).valid ? message : host.notModelled('validationMessage');
}

function setCustomValidity(control, message) {
  control[NODE].customError = String(message);
}

function checkValidity(element) {
  const controls = element.localName === 'form' ? fieldsIn(element) : [element];
  const invalid = controls.filter((control) => !control.disabled && !validityOf(control).valid);
  invalid.forEach((control) => dispatch(control, new Event('invalid', { cancelable: true })));
  return invalid.length === 0;
}

function submit(form, submitter) {
  if (!form.isConnected || !(form.hasAttribute('novalidate') || checkValidity(form))) {
    return;
  }
  if (!dispatch(form, new SubmitEvent('submit', { bubbles: true, cancelable: true, submitter }))) {
    return;
  }
  const method = submitter?.getAttribute('formmethod') ?? attributeOf(form, 'method');
  if (method?.toLowerCase() !== 'dialog') {
    host.notModelled('submitting a form');
  }
  form.closest('dialog')?.close(submitter?.getAttribute('value') ?? undefined);
}

function reset(form) {
  if (dispatch(form, new Event('reset', { bubbles: true, cancelable: true }))) {
    fieldsIn(form).forEach(resetControl);
  }
}

module.exports = { validityOf, messageFor, setCustomValidity, checkValidity, submit, reset };
