console.log(Array.from({ length: 103 }, (_, i) => i * 7));
console.log(['宏任务', '微任务', 'tick', '定时器', 'poll', '检查', '🎉', 'close']);
console.log({ nested: [Array.from({ length: 12 }, (_, i) => `item ${i}`)] });
console.log({ text: 'a line that is long enough to need splitting\n'.repeat(2) });
console.log(["it's", `"it's"`, '`"it\'s"`', '\x00\t\ud800']);
console.dir({ a: { b: { c: { d: 1 } } }, e: [] }, { depth: null });
console.dir({ b: 1, a: new Set([2, 1]) }, { sorted: true, compact: false });
