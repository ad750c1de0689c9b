// A worker has its own arguments and environment, and its output can be read as a stream.
const { Worker, isMainThread } = require('node:worker_threads');

if (isMainThread) {
  process.env.COLOUR = 'red';
  const worker = new Worker(__filename, { argv: [1, 'two'], stdout: true, name: 'painter' });
  let text = '';
  worker.stdout.on('data', (chunk) => (text += chunk));
  worker.stdout.on('end', () => console.log(JSON.stringify(text), process.env.COLOUR));
} else {
  console.log(process.argv.slice(2), process.env.COLOUR, require.main === module);
  process.env.COLOUR = 'blue';
  process.stdout.write('more\n');
}
