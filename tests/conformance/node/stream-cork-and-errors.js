const { Writable } = require('stream');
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

const sink = watch('sink', new Writable({
  highWaterMark: 2,
  write(chunk, encoding, done) { log('write', String(chunk)); done(); },
  writev(chunks, done) { log('writev', chunks.length); done(); },
}), 'drain finish error close');
log(sink.write('large', () => mark('large written')));
sink.cork();
log(sink.write('a', () => mark('a written')), sink.write('b'));
process.nextTick(() => sink.uncork());
setImmediate(() => {
  sink.end('c', (error) => mark(`ended ${error?.code}`));
  sink.write('late', (error) => mark(error.code));
});
