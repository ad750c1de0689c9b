const util = require('node:util');

const divide = util.callbackify(async (a, b) => {
  if (b === 0) throw new Error('divide by zero');
  return a / b;
});
divide(6, 3, (err, value) => console.log('result', err, value));
divide(1, 0, (err) => console.log(util.format('%s: %j', err.name, err.message)));
Promise.resolve().then(() => console.log('p1')).then(() => console.log('p2'));

const nap = util.promisify(setTimeout)(10, { a: { b: { c: 1 } } });
console.log(nap, util.types.isPromise(nap));
nap.then(() => console.log(util.inspect(nap, { depth: 1 })));
