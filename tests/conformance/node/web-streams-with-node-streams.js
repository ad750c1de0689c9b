// Node's streams and web streams, joined in both directions.
const { Readable, Writable } = require('stream');
const { pipeline } = require('stream/promises');
const consumers = require('stream/consumers');
const web = require('stream/web');

// Each line says what happened, and after how many rounds of microtasks.
async function scene(name, run) {
  let round = 0;
  const seen = [];
  const count = () => ++round < 40 && queueMicrotask(count);
  const log = (what) => {
    seen.push(`${what}@${round}`);
  };
  queueMicrotask(count);
  await run(log).catch((error) => log(error.name));
  await new Promise((resolve) => setTimeout(resolve));
  console.log(`${name}:`, seen.join(' '));
}

const letters = () => web.ReadableStream.from(['a', 'b']);
const webSink = (log) => new WritableStream({
  write: (chunk) => log(chunk),
  close: () => log('end'),
});
const upper = () => new TransformStream({
  transform: (chunk, controller) => controller.enqueue(chunk.toUpperCase()),
});
const nodeSink = (log, highWaterMark) => new Writable({
  highWaterMark,
  write(chunk, encoding, done) {
    log(chunk);
    queueMicrotask(done);
  },
});

const uses = {
  from: (log) => letters().pipeTo(webSink(log)),
  toWeb: (log) => Readable.toWeb(Readable.from(['a', 'b'])).pipeTo(webSink(log)),
  fromWeb: (log) => pipeline(Readable.fromWeb(letters()), nodeSink(log)),
  writableToWeb: (log) => letters().pipeTo(Writable.toWeb(nodeSink(log))),
  fullToWeb: (log) => letters().pipeTo(Writable.toWeb(nodeSink(log, 1))),
  writableFromWeb: (log) => pipeline(['a', 'b', 'c'], Writable.fromWeb(webSink(log))),
  stages: (log) => pipeline(Readable.from(['a', 'b']), upper(), nodeSink(log)),
  allWeb: (log) => pipeline(letters(), upper(), webSink(log)),
  text: () => consumers.text(letters()),
  buffer: () => consumers.buffer(letters()),
};

async function main() {
  console.log(letters(), new Blob(['a']), require('buffer').Blob === Blob);
  for (const [name, use] of Object.entries(uses)) {
    await scene(name, async (log) => log(await use(log)));
  }
}

main();
