const ok = async (x) => { await null; return x > 1; };
const kept = [1, 2].filter(async (x) => await ok(x));
console.log(kept);
