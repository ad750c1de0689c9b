// <details>. It opens at once, and says so in a later task.

const { queueToggle } = require('browser/dom/toggling');

function onOpenChanged(details) {
  queueToggle(details, details.open);
  if (!details.open || !details.name) {
    return;
  }
  for (const other of details.ownerDocument.querySelectorAll('details[open]')) {
    if (other !== details && other.name === details.name) {
      other.open = false;
    }
  }
}

module.exports = { onOpenChanged };
