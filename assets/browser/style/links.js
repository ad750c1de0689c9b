// <link rel="stylesheet">. The scripts after a local one in the page wait for it; any other takes
// effect in a later task.

const { fire } = require('common/event-target');
const { NODE, attributeOf, isConnected } = require('browser/dom/tree');
const { eventLabel } = require('browser/event-tasks');
const { fetchLinked, postLoad } = require('browser/fetching');
const { noteSheetChange } = require('browser/rendering');
const { noteUnknown } = require('browser/style/unknown');

/** @param {PageNode} link */
const isStyleSheet = (link) => /^\s*stylesheet\s*$/i.test(attributeOf(link, 'rel') ?? '');

/** @param {PageNode} link @param {boolean} blocksParser */
function loadSheet(link, blocksParser) {
  const address = attributeOf(link, 'href');
  if (!address || !isStyleSheet(link) || !isConnected(link)) {
    return;
  }
  const { bytes, delay, isRemote } = fetchLinked(address);
  const type = bytes || isRemote ? 'load' : 'error';
  if (isRemote && !bytes && !/font|icon/i.test(address)) {
    noteUnknown(address);
  }
  function apply() {
    link[NODE].sheetText = bytes && host.decode(bytes.buffer);
    noteSheetChange();
  }
  function arrive() {
    if (attributeOf(link, 'href') === address && isConnected(link)) {
      apply();
      fire(link, type);
    }
  }
  if (delay === 0) {
    apply();
  }
  if (blocksParser && !isRemote) {
    arrive();
  } else {
    postLoad(eventLabel(link, type), delay, arrive);
  }
}

module.exports = { loadSheet, isStyleSheet };
