const store = { n: 0 };
const io = () => new Promise((r) => setTimeout(r, 5));
const db = { async get() { await io(); return store.n; }, async set(v) { await io(); store.n = v; } };
let tail = Promise.resolve();
const locked = (f) => (tail = tail.then(f));
const inc = () => locked(async () => { await db.set(await db.get() + 1); });
Promise.all([inc(), inc(), inc()]).then(() => console.log(store.n));
