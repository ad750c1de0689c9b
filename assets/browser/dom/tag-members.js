// Members that only some tags have, but for those that just mirror an attribute.

const { instanceOf } = require('common/names');
const { classOfTag } = require('browser/dom/element');
const { defineMembers, from } = require('browser/dom/members');
const { NODE, attributeOf, holderOf } = require('browser/dom/tree');

const CONTROL = 'button input select textarea';
const linkPart = (part) => ({
  get: (link) => require('browser/navigation').resolve(attributeOf(link, 'href'))[part],
});

const text = {
  get: (element) => element.textContent,
  set: (element, value) => (element.textContent = value),
};

// Drawing decides no order, so nothing is drawn, and reading back stops a run.
function getContext(canvas, kind) {
  return kind === '2d'
    ? (canvas[NODE].context ??= instanceOf('CanvasRenderingContext2D', { canvas }))
    : host.notModelled(`canvas.getContext('${kind}')`);
}

// By the tags that have them.
const MEMBERS = {
  a: { hash: linkPart('hash'), pathname: linkPart('pathname'), search: linkPart('search'), text },
  'button input': { popoverTargetElement: 'browser/dom/popovers' },
  canvas: { getContext },
  dialog: from('browser/dom/dialogs', 'show', 'showModal', 'close', 'requestClose', 'returnValue'),
  img: {
    complete: (image) => image[NODE].request?.isComplete ?? true,
    currentSrc: (image) => (image[NODE].request?.isComplete ? image.src : ''),
    ...from('browser/dom/images', 'naturalWidth', 'naturalHeight', 'width', 'height', 'decode'),
  },
  slot: from('browser/dom/shadow', 'assignedNodes', 'assignedElements'),
  template: { content: holderOf },
  script: {
    text,
    // One that a program has made is async until it is told otherwise.
    async: {
      get: (script) =>
        script.hasAttribute('async') || !(script[NODE].byParser || script[NODE].told),
      set(script, wanted) {
        script[NODE].told = true;
        script.toggleAttribute('async', Boolean(wanted));
      },
    },
  },
  'input meter option output progress select textarea': from('browser/dom/controls', 'value',
    'checked'),
  [`meter output progress ${CONTROL}`]: { labels: 'browser/dom/forms' },
  'output textarea fieldset': { type: (element) => element.localName },
  form: {
    elements: (form) => require('browser/dom/forms').controlsOf(form),
    length: (form) => form.elements.length,
  },
  [`form ${CONTROL}`]: {
    form: (control) => control.closest('form'),
    ...from('browser/dom/submission', 'checkValidity', 'reportValidity', 'willValidate',
      'validity', 'validationMessage', 'setCustomValidity', 'requestSubmit', 'reset'),
  },
  input: { valueAsNumber: { get: (input) => Number.parseFloat(input.value) } },
  'input textarea': {
    ...from('browser/dom/selection', 'selectionStart', 'selectionEnd', 'select',
      'setSelectionRange'),
    setRangeText: 'browser/dom/editing',
  },
  textarea: { defaultValue: text, textLength: (area) => area.value.length },
  progress: { position: (bar) => (bar.hasAttribute('value') ? bar.value / bar.max : -1) },
  select: {
    type: (select) => (select.multiple ? 'select-multiple' : 'select-one'),
    ...from('browser/dom/options', 'options', 'length', 'add', 'remove', 'selectedIndex'),
  },
  option: {
    text: { ...text, get: (option) => option.textContent.trim() },
    selected: 'browser/dom/options',
  },
};

for (const [tags, members] of Object.entries(MEMBERS)) {
  defineMembers(tags.split(' ').map((tag) => classOfTag(tag)), members);
}
