// What some elements do of their own accord, and the events that no page here would ever get.

const { listenWatchers } = require('common/event-target');
const { greeters, watchers, lineage } = require('browser/dom/tree');

const NEVER_FIRED = /^((transition|animation)(run|start|iteration|end|cancel)|scrollend)$/;
const LOADS_A_FILE = ['img', 'link', 'video', 'audio'];

greeters.push((element) => {
  if (element.localName === 'iframe') {
    host.notModelled('<iframe>');
  }
  if (element.autofocus) {
    require('browser/rendering').noteAutofocus(element);
  }
  const isNamed = element.hasAttribute('name') || element.hasAttribute('id');
  const form = isNamed && lineage(element).find((node) => node.localName === 'form');
  if (form) {
    require('browser/dom/forms').exposeOnForm(element, form);
  }
});

watchers.push(({ attributeName, target, oldValue }) => {
  const isOpening = attributeName === 'open' && target.localName === 'details';
  if (isOpening && target.open !== (oldValue !== null)) {
    require('browser/dom/details').onOpenChanged(target);
  }
});

// The listener would wait for ever, and the run would seem to end as it should.
listenWatchers.push((target, type) => {
  if (NEVER_FIRED.test(type)) {
    host.notModelled(`the ${type} event`);
  }
  if (/^(load|error)$/.test(type) && LOADS_A_FILE.includes(target.localName)) {
    host.notModelled(`the ${type} event of <${target.localName}>`);
  }
});
