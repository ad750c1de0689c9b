const { Readable } = require('stream');
const log = console.log;
function mark(name) {
  log(name);
  process.nextTick(() => log(`  tick after ${name}`));
  Promise.resolve().then(() => log(`  promise after ${name}`));
}
function watch(name, emitter, events) {
  for (const event of events.split(' ')) {
    emitter.on(event, (value) => mark(`${name} ${event} ${value?.code ?? ''}`.trim()));
  }
  return emitter;
}

async function* letters() {
  try { yield 'x'; yield 'y'; yield 'z'; } finally { mark('generator closed'); }
}
(async () => {
  for await (const n of watch('list', Readable.from([1, 2, 3]), 'end close')) mark(`n ${n}`);
  mark('after list');
  for await (const letter of watch('letters', Readable.from(letters()), 'end error close')) {
    mark(letter);
    if (letter === 'y') break;
  }
  mark('after break');
  log(await Readable.from(letters()).toArray());
})();
setImmediate(() => log('immediate'));
mark('sync');
