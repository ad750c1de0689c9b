const store = new Map([['a', 0]]);
const io = () => new Promise((r) => setTimeout(r, 5));
const db = { async get(k) { await io(); return store.get(k); }, async set(k, v) { await io(); store.set(k, v); } };
async function inc() { const v = await db.get('a'); await db.set('a', v + 1); }
async function main() { await Promise.all([inc(), inc()]); console.log(store.get('a')); }
main();
