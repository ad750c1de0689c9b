const lazy = { get value() { console.log('getter ran'); return 1; } };
console.log(lazy, { then() { console.log('then ran'); } });

const spy = new Proxy({ a: [1] }, {
  get(target, key) { console.log('trap ran', key); return target[key]; },
});
console.dir(spy);

const entries = new Map([['a', 1], ['b', 2]]).entries();
console.log(entries);
console.log(entries.next(), entries);
console.log([...entries]);

const steps = (function* () { yield 1; })();
console.log(steps, steps.next());
