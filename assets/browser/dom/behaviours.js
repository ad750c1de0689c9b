// What some elements do of their own accord, and the events that no page here would ever get.

const { listenWatchers } = require('common/event-target');
const { NODE, elementsIn, greeters, watchers, lineage } = require('browser/dom/tree');
const { styleValue } = require('browser/style/updates');

// Events that are not modelled, and the property that has the real browser fire each.
const FIRED_BY_STYLE = new Map([
  ['scrollsnapchange', 'scroll-snap-type'],
  ['scrollsnapchanging', 'scroll-snap-type'],
  ['contentvisibilityautostatechange', 'content-visibility'],
]);
const OF_STYLE = /^(webkit)?(transition|animation)(run|start|iteration|end|cancel)$/i;
// Tags that load a file, and the events that tell of it.
const LOADERS = /^(image|style|object|embed|source|track|video|audio)$/;
const OF_LOADING = /^(load.*|error|progress|suspend|stalled|durationchange|canplay.*|play(ing)?)$/;
const FORM_PARTS = /^(button|fieldset|input|output|select|textarea)$/;

function loadsFile(target) {
  const isOtherLink = target.localName === 'link' && target.hasAttribute('rel')
    && !require('browser/style/links').isStyleSheet(target);
  return (isOtherLink || choosesItsFile(target) || LOADERS.test(target.localName))
    && (target.matches('style, [src], [srcset], [href], [data]') || target.querySelector('source'));
}

// A listener may wait for ever, until the page is such that the real browser would call it.
function refuseLoading(target) {
  if (target[NODE].awaitedLoad && loadsFile(target)) {
    host.notModelled(`the ${target[NODE].awaitedLoad} event of <${target.localName}>`);
  }
}

function refuseStyle(target, type) {
  const isStyled = (element) => styleValue(element, FIRED_BY_STYLE.get(type));
  if (elementsIn([target[NODE] ? target : target.document]).some(isStyled)) {
    host.notModelled(`the ${type} event`);
  }
}

function loadImage(element) {
  if (element.localName === 'img' && !element[NODE].isInert) {
    require('browser/dom/images').updateImage(element);
  }
}

// Which file these load, and when, depends on the screen.
function choosesItsFile(target) {
  return target.localName === 'img'
    && (target.loading === 'lazy' || target.hasAttribute('srcset') || target.closest('picture'));
}

// As in document.login, or just login, for <form name="login">.
function exposeName({ name, localName, ownerDocument }) {
  const isIt = (element) => element.name === name;
  const get = () => [...ownerDocument.getElementsByTagName(localName)].find(isIt);
  Object.defineProperty(ownerDocument, name, { get, configurable: true });
  require('browser/window').exposeGlobal(name, get);
}

greeters.push((element) => {
  if (/^i?frame$/.test(element.localName)) {
    host.notModelled(`<${element.localName}>`);
  }
  if (element.localName === 'link') {
    const isBeingParsed = element[NODE].byParser && !element[NODE].started;
    require('browser/style/links').loadSheet(element, isBeingParsed);
    element[NODE].started = true;
  }
  if (element[NODE].isInert) {
    element[NODE].isInert = false;
    loadImage(element);
  }
  if (element.localName === 'template' && element.hasAttribute('shadowrootmode')) {
    host.notModelled('shadowrootmode');
  }
  if (element.hasAttribute('autofocus')) {
    require('browser/rendering').noteAutofocus(element);
  }
  if (/^(form|img|embed|object)$/.test(element.localName) && element.name) {
    exposeName(element);
  }
  const isForm = (node) => node.localName === 'form';
  const form = FORM_PARTS.test(element.localName) && lineage(element).find(isForm);
  if (form) {
    require('browser/dom/forms').exposeOnForm(element, form);
  }
});

watchers.push(({ addedNodes, attributeName, target, oldValue }) => {
  const { localName: tag } = target[NODE];
  if (addedNodes && (tag === 'select' || tag === 'optgroup') && target.closest('select')) {
    require('browser/dom/options').exposeOptions(target.closest('select'));
  } else if (attributeName === 'open' && tag === 'details' && target.open !== (oldValue !== null)) {
    require('browser/dom/toggling').onDetailsToggled(target);
  } else if (attributeName === 'src') {
    loadImage(target);
  } else if (tag === 'link' && /^(href|rel)$/.test(attributeName)) {
    require('browser/style/links').loadSheet(target, false);
  }
  refuseLoading(target);
});

listenWatchers.push((target, type) => {
  if (OF_STYLE.test(type)) {
    require('browser/rendering').noteStyleIsWatched(type);
  } else if (OF_LOADING.test(type) && target[NODE]) {
    target[NODE].awaitedLoad ??= type;
    refuseLoading(target);
  } else if (FIRED_BY_STYLE.has(type)) {
    require('browser/rendering').steps.layout.push(() => refuseStyle(target, type));
  } else if (type === 'pagereveal') {
    // The first frame fires it, whatever the page does.
    host.notModelled('the pagereveal event');
  }
});
