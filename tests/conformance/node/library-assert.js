// What failed assertions say, and how many ticks assert.rejects takes.
const assert = require('assert');

const checks = [
  () => assert(0, 'mine'),
  () => assert.equal(1, '1'),
  () => assert.equal(1, 2),
  () => assert.strict.equal(1, '1'),
  () => assert.notStrictEqual(1, 1),
  () => assert.deepEqual({ a: [1] }, { a: ['1'] }),
  () => assert.deepEqual([1], [2]),
  () => assert.deepStrictEqual({ a: 1, b: [1, 2] }, { a: 2, b: [1, 2, 3] }),
  () => assert.deepStrictEqual(new Map([[1, new Date(1)]]), new Map([[1, new Date(1)]])),
  () => assert.notDeepStrictEqual([1], [1]),
  () => assert.throws(() => {}, TypeError),
  () => assert.throws(() => assert.fail(), { code: 'ERR_ASSERTION', message: /Fail/ }),
  () => assert.throws(() => assert.fail(new Error('no')), TypeError),
  () => assert.doesNotThrow(() => assert.fail('no')),
  () => assert.match('abc', /x/),
  () => assert.ifError(new Error('lost')),
];
for (const check of checks) {
  try {
    check();
    console.log('passed');
  } catch (error) {
    console.log(error.operator, error.generatedMessage, `${error}`);
  }
}
assert.rejects(Promise.reject(new Error('no')), /no/).then(() => console.log('rejected'));
assert.rejects(async () => {}).catch((error) => console.log(error.message));
let chain = Promise.resolve();
for (let tick = 1; tick <= 7; tick++) {
  chain = chain.then(() => console.log('tick', tick));
}
