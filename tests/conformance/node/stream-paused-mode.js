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

const parts = [Buffer.from('你好').subarray(0, 4), Buffer.from('你好').subarray(4), 'abc', null];
const source = new Readable({
  construct(done) { mark('construct'); done(); },
  read() { log('_read'); setImmediate(() => this.push(parts.shift())); },
  destroy(error, done) { mark('destroy'); done(error); },
}).setEncoding('utf8');
source.on('readable', () => {
  mark('readable');
  for (let text; (text = source.read(2)) !== null;) log('read', text);
});
watch('source', source, 'end close');
mark('sync');
