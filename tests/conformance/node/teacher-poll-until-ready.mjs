import { setInterval, setImmediate, scheduler } from 'node:timers/promises';

const states = ['queued', 'building', 'ready'];
for await (const job of setInterval(15, 'job-7')) {
  const state = states.shift();
  console.log(job.padEnd(8, '.'), state);
  if (state === 'ready') break;
}
process.nextTick(() => console.log('tick'));
console.log(await setImmediate('immediate value'));
await scheduler.wait(5);
console.log('done');
