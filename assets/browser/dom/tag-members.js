// Members that only some tags have, and those that mirror an attribute. common/names asks for each
// when a program first does.

const { suppliers } = require('common/names');
const { NODE, attributeOf, changeAttribute, holderOf } = require('browser/dom/tree');

const CONTROL = 'button input select textarea';
const controls = () => require('browser/dom/controls');
const optionsOf = (select) => controls().optionsOf(select);
const submission = () => require('browser/dom/submission');
const options = () => require('browser/dom/options');
const images = () => require('browser/dom/images');
const popovers = () => require('browser/dom/popovers');
const linkPart = (part) => ({
  get: (link) => require('browser/navigation').resolve(attributeOf(link, 'href'))[part],
});

function method(file, name) {
  return { get: (element) => require(`browser/dom/${file}`)[name].bind(null, element) };
}

function methods(file, ...names) {
  return Object.fromEntries(names.map((name) => [name, method(file, name)]));
}

const accessor = (file, name) => ({
  get: (element) => require(`browser/dom/${file}`)[name].get(element),
  set: (element, value) => require(`browser/dom/${file}`)[name].set(element, value),
});

function attribute(name, convert) {
  return {
    get: (element) => convert(attributeOf(element, name)),
    set: (element, value) => element.setAttribute(name, value),
  };
}

// Any other value counts as the first of them.
function oneOf(name, words) {
  const values = words.split(/\s+/);
  const valid = (written) => values.find((value) => value === written?.toLowerCase()) ?? values[0];
  return attribute(name, valid);
}

function imageSize(side) {
  return { ...attribute(side), get: (image) => images().shownSize(image, side) };
}

const text = {
  get: (element) => element.textContent,
  set(element, value) {
    element.textContent = value;
  },
};

// By the tags that have them. `get` and `set` take the element.
const MEMBERS = {
  a: { hash: linkPart('hash'), pathname: linkPart('pathname'), search: linkPart('search'), text },
  // Those of HTMLElement, which is this tag's class.
  section: {
    popover: {
      get: (element) => popovers().typeOf(element),
      set: (element, type) => changeAttribute(element, 'popover', type === null ? null : `${type}`),
    },
    ...methods('popovers', 'showPopover', 'hidePopover', 'togglePopover'),
  },
  'button input': { popoverTargetElement: { get: (button) => popovers().targetOf(button) } },
  canvas: methods('canvas', 'getContext'),
  dialog: {
    ...methods('dialogs', 'show', 'showModal', 'close', 'requestClose'),
    returnValue: {
      get: (dialog) => dialog[NODE].returnValue ?? '',
      set: (dialog, value) => (dialog[NODE].returnValue = String(value)),
    },
  },
  img: {
    complete: { get: (image) => image[NODE].request?.isComplete ?? true },
    currentSrc: { get: (image) => (image[NODE].request?.isComplete ? image.src : '') },
    naturalWidth: { get: (image) => images().naturalSize(image, 'width') },
    naturalHeight: { get: (image) => images().naturalSize(image, 'height') },
    width: imageSize('width'),
    height: imageSize('height'),
    decode: method('images', 'decode'),
  },
  slot: methods('shadow', 'assignedNodes', 'assignedElements'),
  template: { content: { get: holderOf } },
  script: {
    text,
    // One that a program has made is async until it is told otherwise.
    async: {
      get(script) {
        return script.hasAttribute('async') || !(script[NODE].byParser || script[NODE].told);
      },
      set(script, wanted) {
        script[NODE].told = true;
        script.toggleAttribute('async', Boolean(wanted));
      },
    },
  },
  'input meter option output progress select textarea': { value: accessor('controls', 'controlValue') },
  'output textarea fieldset': { type: { get: (element) => element.localName } },
  button: { type: oneOf('type', 'submit reset button') },
  form: {
    method: oneOf('method', 'get post dialog'),
    elements: { get: (form) => require('browser/dom/forms').controlsOf(form) },
    length: { get: (form) => form.elements.length },
    requestSubmit: method('submission', 'submit'),
    reset: method('submission', 'reset'),
  },
  [`form ${CONTROL}`]: methods('submission', 'checkValidity', 'reportValidity'),
  [CONTROL]: {
    form: { get: (control) => control.closest('form') },
    willValidate: { get: (control) => submission().willValidate(control) },
    validity: { get: (control) => submission().validityOf(control) },
    validationMessage: { get: (control) => submission().messageFor(control) },
    setCustomValidity: method('submission', 'setCustomValidity'),
  },
  input: {
    type: oneOf('type', `text button checkbox color date datetime-local email file hidden image month
      number password radio range reset search submit tel time url week`),
    checked: accessor('controls', 'checkedness'),
    valueAsNumber: { get: (input) => Number.parseFloat(input.value) },
  },
  'input textarea': {
    selectionStart: accessor('selection', 'selectionStart'),
    selectionEnd: accessor('selection', 'selectionEnd'),
    ...methods('selection', 'select', 'setSelectionRange'),
    setRangeText: method('editing', 'setRangeText'),
  },
  textarea: { defaultValue: text, textLength: { get: (area) => area.value.length } },
  'progress meter': { max: attribute('max', (written) => Number(written ?? 1)) },
  progress: { position: { get: (bar) => (bar.hasAttribute('value') ? bar.value / bar.max : -1) } },
  select: {
    type: { get: (select) => (select.multiple ? 'select-multiple' : 'select-one') },
    options: { get: (select) => options().collectionOf(select) },
    length: {
      get: (select) => optionsOf(select).length,
      set: (select, length) => options().setLength(select, length),
    },
    ...methods('options', 'add', 'remove'),
    selectedIndex: {
      get: (select) => optionsOf(select).findIndex((option) => option.value === select.value),
      set(select, index) {
        select.value = optionsOf(select)[index]?.value;
      },
    },
  },
  option: {
    text: { ...text, get: (option) => option.textContent.trim() },
    selected: {
      get: (option) => option.closest('select')?.value === option.value,
      set(option, wanted) {
        const select = option.closest('select');
        option.toggleAttribute('selected', Boolean(wanted) && !select);
        if (select && wanted) {
          select.value = option.value;
        }
      },
    },
  },
};

// How each kind of member reads its attribute. See common/names for the letters.
const READERS = {
  s: (written, usual = '') => written ?? (usual === 'null' ? null : usual),
  u: (written) => (written === null ? '' : require('browser/navigation').absolute(written)),
  n: (written, usual) => Number.parseFloat(written ?? usual),
  b: (written) => written !== null,
  t: (written, usual) => (written ?? usual) === 'true',
};

function mirror({ letter, attribute: name, usual }) {
  const member = attribute(name, (written) => READERS[letter](written, usual));
  const toggle = (element, value) => element.toggleAttribute(name, Boolean(value));
  return letter === 'b' ? { ...member, set: toggle } : member;
}

function classOfTag(tag, isSvg) {
  if (isSvg) {
    return host.recorded('svg-tags', tag) ?? 'SVGElement';
  }
  return host.recorded('tags', tag) ?? (tag.includes('-') ? 'HTMLElement' : 'HTMLUnknownElement');
}

const TAG_LISTS = Object.keys(MEMBERS);

function memberOf(owner, name) {
  const isOwn = (tag) => `${classOfTag(tag)}.prototype` === owner;
  const has = (tags) => Object.hasOwn(MEMBERS[tags], name) && tags.split(' ').some(isOwn);
  const tags = TAG_LISTS.find(has);
  return tags && MEMBERS[tags][name];
}

suppliers.push((owner, name, kind) => {
  if (!owner.endsWith('.prototype')) {
    return undefined;
  }
  // The usual tabIndex depends on the tag, so it is left to focus.js.
  const isMirror = kind.attribute && name !== 'tabIndex';
  const member = memberOf(owner, name) ?? (isMirror && mirror(kind));
  return !member ? undefined : {
    get() {
      return member.get(this);
    },
    set(value) {
      if (member.set) {
        member.set(this, value);
      } else if (kind.letter === 'f') {
        Object.defineProperty(this, name, { value, writable: true, configurable: true });
      } else {
        host.notModelled(`setting ${this.localName}.${name}`);
      }
    },
  };
});

// Layout is loaded only for a page that measures or scrolls something.
suppliers.push((owner, name) => {
  const isGeometry = /^(HTML)?Element\.prototype$/.test(owner)
    && /^(offset|client|scroll|getBoundingClientRect)/.test(name);
  const members = isGeometry ? require('browser/layout').geometryMembers : {};
  return Object.getOwnPropertyDescriptor(members, name);
});

module.exports = { classOfTag };
