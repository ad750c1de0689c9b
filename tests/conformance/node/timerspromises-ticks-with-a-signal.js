// How many microtasks a sleep with a signal takes to settle, either way.
const timers = require('timers/promises');

function count(name) {
  let chain = Promise.resolve();
  for (let tick = 0; tick < 7; tick++) {
    chain = chain.then(() => console.log(name, tick));
  }
}

const controller = new AbortController();
const { signal } = controller;
timers.setImmediate(0, { signal }).then(() => console.log('woke'));
setImmediate(() => {
  timers.setTimeout(100, 0, { signal }).catch(() => console.log('sleep aborted'));
  timers.setInterval(100, 0, { signal }).next().catch(() => console.log('interval aborted'));
  controller.abort();
  count('after the abort');
});
