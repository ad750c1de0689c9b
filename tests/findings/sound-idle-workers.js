const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
const jobs = [], idle = [];
const take = () => (jobs.length ? Promise.resolve(jobs.shift()) : new Promise((r) => idle.push(r)));
const put = (j) => (idle.length ? idle.shift()(j) : jobs.push(j));
let running = true;
async function worker(id) { while (running) { const j = await take(); await sleep(10); console.log(id, j); } }
[1, 2].forEach(worker);
['a', 'b', 'c'].forEach(put);
