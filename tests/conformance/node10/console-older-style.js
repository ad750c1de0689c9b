// Node 10 quotes strings after a value that is none, and breaks lines sooner.
console.log(1, 'cup', true);
console.log('cups', 1, 'full');
console.log(new Map([['tea', 1]]), new Set([1]), [1, 2, 3, 4, 5, 6, 7, 8]);
console.log({ name: 'a rather long name for a tea', origin: 'a faraway mountain', cups: [1, 2] });
console.log(Promise.resolve(1), new Promise(() => {}));
