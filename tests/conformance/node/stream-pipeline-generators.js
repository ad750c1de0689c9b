const { Readable, Writable, PassThrough, promises: { pipeline, finished } } = require('stream');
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

(async () => {
  const sink = new Writable({ write(chunk, encoding, done) { mark(`got ${chunk}`); done(); } });
  await pipeline(
    Readable.from(['a', 'b']),
    async function* (source) { for await (const chunk of source) yield chunk + chunk; },
    watch('sink', sink, 'finish close'),
  );
  mark('piped');
  log(await pipeline([1, 2], async (numbers) => { let sum = 0; for await (const n of numbers) sum += n; return sum; }));
  const through = watch('through', new PassThrough(), 'finish end close');
  through.end('x');
  await finished(through.resume());
  mark('finished');
  await finished(new PassThrough().destroy()).catch((error) => mark(error.code));
})();
setImmediate(() => log('immediate'));
