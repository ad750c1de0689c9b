import PQueue from 'p-queue';

const queue = new PQueue({ concurrency: 1 });
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
queue.on('active', () => console.log('active, with', queue.size, 'waiting'));
queue.on('idle', () => console.log('idle'));

for (const [name, priority] of [['first', 0], ['low', 0], ['urgent', 5]]) {
  queue.add(async () => {
    await sleep(10);
    console.log('ran', name);
  }, { priority });
}
await queue.onIdle();
console.log('done');
