const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
class Q { items = []; busy = false;
  add(x) { this.items.push(x); if (!this.busy) this.run(); }
  async run() { this.busy = true; while (this.items.length) { const x = this.items.shift(); await sleep(5); console.log(x); } this.busy = false; } }
const q = new Q(); q.add(1); q.add(2); setTimeout(() => q.add(3), 7);
