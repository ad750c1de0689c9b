const custom = Symbol.for('nodejs.util.inspect.custom');
class Lines { [custom](depth) { return `depth ${depth}\nsecond line`; } }
class Wrapped { [custom]() { return { inner: true }; } }
class Tagged { get [Symbol.toStringTag]() { return 'Label'; } }
class Queue extends Array {}

console.log({ lines: new Lines() }, new Wrapped());
console.dir(new Wrapped());
console.log(new Tagged(), Queue.of(1, 2), Object.assign(() => {}, { calls: 0 }));
console.log('%s and %s', { toString: () => 'own text' }, new Tagged());
console.log('%o', [1]);
