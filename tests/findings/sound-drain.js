const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
class Queue {
  jobs = []; running = false;
  async add(job) { this.jobs.push(job); this.drain(); console.log('queued', job); }
  async drain() {
    if (this.running) return;
    this.running = true;
    while (this.jobs.length) { const j = this.jobs.shift(); await sleep(10); console.log('did', j); }
    this.running = false;
  }
}
const q = new Queue();
(async () => { await q.add(1); await q.add(2); await sleep(50); await q.add(3); })();
