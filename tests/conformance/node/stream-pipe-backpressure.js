const { Readable, Writable } = require('stream');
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

let n = 0;
const source = new Readable({
  highWaterMark: 2,
  read() { log('read'); this.push(n < 5 ? `${n++}` : null); },
});
const sink = new Writable({
  highWaterMark: 2,
  write(chunk, encoding, done) { log('write', String(chunk)); setImmediate(done); },
  final(done) { mark('final'); done(); },
});
watch('source', source, 'pause resume end close');
watch('sink', sink, 'pipe unpipe drain finish close');
source.pipe(sink);
mark('sync');
