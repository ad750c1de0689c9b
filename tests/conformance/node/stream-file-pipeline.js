const fs = require('fs');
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

const source = fs.createReadStream(__filename, { end: 9, highWaterMark: 5 });
watch('file', source, 'open ready end close').pipe(process.stdout);
source.on('close', () => watch('missing', fs.createReadStream(`${__filename}.none`), 'open error close'));
mark('sync');
