const { Readable, Writable, Transform, pipeline } = require('stream');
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

class Upper extends Transform {
  _transform(chunk, encoding, done) {
    if (String(chunk) === 'bad') return done(Object.assign(new Error('bad'), { code: 'BAD' }));
    done(null, String(chunk).toUpperCase());
  }
  _flush(done) { mark('flush'); done(null, '!'); }
}
function run(words, next) {
  const sink = new Writable({ write(chunk, encoding, done) { mark(`got ${chunk}`); done(); } });
  pipeline(
    watch('source', Readable.from(words), 'end error close'),
    watch('upper', new Upper(), 'finish end error close'),
    watch('sink', sink, 'finish error close'),
    (error) => { mark(`done ${error?.message}`); setImmediate(next); },
  );
}
run(['a', 'b'], () => run(['c', 'bad', 'd'], () => log('immediate')));
