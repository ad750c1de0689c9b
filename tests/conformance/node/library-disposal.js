const net = require('net');
const readline = require('readline');
const { Readable, Writable, PassThrough } = require('stream');

async function dispose(name, thing) {
  thing.on('error', (error) => console.log(name, error.name));
  thing.on('close', () => console.log(name, 'closed'));
  await thing[Symbol.asyncDispose]();
  console.log(name, 'disposed');
}
(async () => {
  await dispose('readable', Readable.from(['a']));
  await dispose('writable', new Writable());
  await dispose('server', net.createServer().listen(0));
  const lines = readline.createInterface({ input: new PassThrough() });
  lines.on('close', () => console.log('lines closed'));
  lines[Symbol.dispose]();
})();
