const store = { n: 0 };
const db = { get: (k) => new Promise((r) => setTimeout(() => r(store[k]), 10)),
  set: (k, v) => new Promise((r) => setTimeout(() => { store[k] = v; r(); }, 10)) };
async function inc() { await db.set('n', await db.get('n') + 1); }
Promise.all([inc(), inc()]).then(() => console.log(store.n));
