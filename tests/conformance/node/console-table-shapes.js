console.table([{ a: 1, b: '小明' }, { a: [1, 2, 3, 4, 5], c: { x: 1, y: 2, z: 3 } }, 5]);
console.table({ first: { a: 1, b: 2 }, second: { b: 3 } }, ['b', 'missing']);
console.table(new Map([['key', { v: 1 }]]));
console.group();
console.table(new Set(['x']));
console.groupEnd();
console.table('not tabular');
