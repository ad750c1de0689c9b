// An ES module worker with a top-level await. Its listener keeps it alive until the port closes.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

const worker = new Worker(new URL('./fixtures/squares.mjs', import.meta.url));
worker.on('exit', (code) => console.log('exit', code));

for (const n of [3, 4]) {
  worker.postMessage(n);
  const [square] = await once(worker, 'message');
  console.log(`${n} squared is ${square}`);
}
worker.postMessage('stop');
console.log('end of module');
