// Loads the page, and does its part of each rendering step.

function load() {
  host.post(0, host.runMainScript, { carrier: true });
}

function renderStep() {}

module.exports = { load, renderStep };
