// Streams made of generator functions, and of other streams.
const { Readable, Duplex, PassThrough, compose } = require('stream');

async function* shout(source) {
  for await (const chunk of source) {
    console.log('shout', String(chunk));
    if (String(chunk) === 'bad') {
      throw new Error('refused');
    }
    yield `${chunk}!`;
  }
}

async function swallow(source) {
  for await (const chunk of source) {
    console.log('swallow', String(chunk));
  }
}

const makers = {
  method: () => Readable.from(['a', 'b']).compose(shout),
  from: () => Readable.from(['a', 'b']).pipe(Duplex.from(shout)),
  iterable: () => Duplex.from(['a', 'b']),
  both: () => compose(new PassThrough(), shout).end('a'),
  sink: () => compose(shout, swallow).end('a'),
  failure: () => compose(Readable.from(['a', 'bad']), shout, new PassThrough()),
};

async function main() {
  for (const [name, make] of Object.entries(makers)) {
    const stream = make();
    for (const event of ['data', 'finish', 'end', 'error', 'close']) {
      stream.on(event, (value) => console.log(name, event, String(value)));
    }
    await new Promise((resolve) => setImmediate(resolve));
  }
}

main();
