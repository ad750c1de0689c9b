// Checking, submitting and resetting a form.

const { fire } = require('common/event-target');
const { instanceOf } = require('common/names');
const { isControl, isDisabled, isTextField, isToggle, fieldsIn, resetControl } =
  require('browser/dom/controls');
const { moveFocus } = require('browser/dom/focus');
const { NODE, attributeOf } = require('browser/dom/tree');
const { isVisible } = require('browser/style/updates');

const DOMAIN_LABEL = '[\\p{L}\\d](?:[\\p{L}\\d-]*[\\p{L}\\d])?';
const EMAIL = `[\\w.!#$%&'*+/=?^\`{|}~-]+@${DOMAIN_LABEL}(?:\\.${DOMAIN_LABEL})*`;
const STEP_TOLERANCE = 1e-7;

function isBlank(control) {
  if (control.type !== 'radio') {
    return isToggle(control) ? !control.checked : control.value === '';
  }
  const group = fieldsIn(control.form ?? control.ownerDocument);
  return !group.some((radio) => radio.name === control.name && radio.checked);
}

function isOffStep(control, number) {
  const base = Number(attributeOf(control, 'min') ?? attributeOf(control, 'value'));
  const steps = (number - base) / Number(control.step || 1);
  return Math.abs(steps - Math.round(steps)) > STEP_TOLERANCE;
}

function validityOf(control) {
  const { value, [NODE]: { typed } } = control;
  const fails = (pattern) => value !== '' && !new RegExp(`^(?:${pattern})$`, 'u').test(value);
  const number = control.type === 'number' ? Number.parseFloat(value) : NaN;
  const faults = {
    valueMissing: control.required && isBlank(control),
    typeMismatch: (control.type === 'email' && fails(EMAIL))
      || (control.type === 'url' && value !== '' && !require('common/url').URL.parse(value)),
    patternMismatch: control.hasAttribute('pattern') && fails(attributeOf(control, 'pattern')),
    rangeUnderflow: number < Number.parseFloat(control.min),
    rangeOverflow: number > Number.parseFloat(control.max),
    stepMismatch: isOffStep(control, number),
    // Only typing can break these.
    tooShort: Boolean(typed && value) && value.length < control.minLength,
    tooLong: Boolean(typed) && control.maxLength >= 0 && value.length > control.maxLength,
    badInput: Boolean(typed) && control.type === 'number' && value === '',
    customError: Boolean(control[NODE].customError),
  };
  return instanceOf('ValidityState', { ...faults, valid: !Object.values(faults).includes(true) });
}

// Chromium's words for the commonest faults. It has many more, for each type of field.
function usualMessage(control, faults) {
  const { value, type, minLength } = control;
  if (faults.valueMissing) {
    return isTextField(control) && 'Please fill out this field.';
  }
  if (faults.typeMismatch) {
    return type === 'email' && !value.includes('@')
      && `Please include an '@' in the email address. '${value}' is missing an '@'.`;
  }
  if (faults.patternMismatch) {
    return 'Please match the requested format.';
  }
  const using = `${value.length} character${value.length === 1 ? '' : 's'}`;
  return faults.tooShort
    && `Please lengthen this text to ${minLength} characters or more (you are currently using ${using}).`;
}

function messageFor(control) {
  const faults = validityOf(control);
  if (faults.valid || faults.customError) {
    return control[NODE].customError ?? '';
  }
  return usualMessage(control, faults) || host.notModelled('validationMessage');
}

function setCustomValidity(control, message) {
  control[NODE].customError = String(message);
}

const willValidate = (control) => isControl(control) && !isDisabled(control) && !control.readOnly
  && !/^(hidden|button|reset)$/.test(control.type);

function invalidIn(element) {
  const controls = /^(form|fieldset)$/.test(element.localName) ? fieldsIn(element) : [element];
  return controls.filter((control) => willValidate(control) && !validityOf(control).valid);
}

// Undefined for an element that is neither valid nor invalid.
function isValid(element) {
  const isChecked = willValidate(element) || /^(form|fieldset)$/.test(element.localName);
  return isChecked ? invalidIn(element).length === 0 : undefined;
}

// To report a fault is to give the focus to the first control whose listeners leave it at that.
function check(element, reports) {
  const invalid = invalidIn(element);
  const unhandled = invalid.filter((control) =>
    fire(control, 'invalid', 'Event', { cancelable: true }));
  if (reports && unhandled.some(isVisible)) {
    moveFocus(unhandled.find(isVisible));
  }
  return invalid.length === 0;
}

function submit(form, submitter) {
  const skipsCheck = form.noValidate || submitter?.formNoValidate;
  if (!form.isConnected || !(skipsCheck || check(form, true))) {
    return;
  }
  if (!fire(form, 'submit', 'SubmitEvent', { bubbles: true, cancelable: true, submitter })) {
    return;
  }
  const method = submitter?.getAttribute('formmethod') ?? attributeOf(form, 'method');
  if (method?.toLowerCase() !== 'dialog') {
    host.notModelled('submitting a form');
  }
  form.closest('dialog')?.close(submitter?.getAttribute('value') ?? undefined);
}

// Enter in a field presses the form's first submit button. With none, it submits a lone field.
function submitImplicitly(field) {
  const controls = [...field.form?.elements ?? []];
  const button = controls.find((control) => /^(submit|image)$/.test(control.type));
  const lines = controls.filter((control) => isTextField(control) && control.localName === 'input');
  if (field.type === 'search') {
    fire(field, 'search', 'Event', { bubbles: true });
  }
  if (button) {
    require('browser/dom/clicks').fireClick(button, true, false);
  } else if (lines.length === 1 && lines[0] === field) {
    submit(field.form, null);
  }
}

function reset(form) {
  if (fire(form, 'reset', 'Event', { bubbles: true, cancelable: true })) {
    fieldsIn(form).forEach(resetControl);
  }
}

module.exports = {
  setCustomValidity, willValidate, isValid, submit, submitImplicitly, reset,
  validity: validityOf, validationMessage: messageFor, requestSubmit: submit,
  checkValidity: (element) => check(element, false),
  reportValidity: (element) => check(element, true),
};
