const assert = require('node:assert/strict');

const tests = {
  'microtasks come first': async () => {
    const seen = [];
    queueMicrotask(() => seen.push('micro'));
    await new Promise(setImmediate);
    assert.deepEqual(seen, ['micro']);
  },
  'rejects': () => assert.rejects(Promise.reject(new Error('nope')), /nope/),
  'forgot await': () => assert.equal(Promise.resolve(1), 1),
};

(async () => {
  for (const [name, test] of Object.entries(tests)) {
    try {
      await test();
      console.log('ok', name);
    } catch (err) {
      console.log('not ok', name, err.code, err.operator);
      process.exitCode = 1;
    }
  }
})();
