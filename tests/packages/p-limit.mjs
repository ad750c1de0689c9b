import pLimit from 'p-limit';

const limit = pLimit(2);
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

async function job(name, ms) {
  console.log('start', name, limit.activeCount, limit.pendingCount);
  await sleep(ms);
  console.log('end', name);
  return name;
}

const jobs = [['a', 90], ['b', 20], ['c', 30]].map(([name, ms]) => limit(job, name, ms));
Promise.resolve().then(() => console.log('microtask'));
console.log(await Promise.all(jobs));
