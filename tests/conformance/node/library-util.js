// When promisify and callbackify deliver, and the rest of util.
const util = require('util');

util.promisify((value, done) => done(null, value))('promisified').then(console.log);
util.promisify((done) => done('refused'))().catch(console.log);
util.callbackify(async () => 'value')(console.log);
util.callbackify(() => Promise.reject(null))((error) => console.log(error.code));
util.promisify(setTimeout)(5, 'slept').then(console.log);
let chain = Promise.resolve();
for (let tick = 1; tick <= 7; tick++) {
  chain = chain.then(() => console.log('tick', tick));
}

function Parent() {}
function Child() {}
util.inherits(Child, Parent);
console.log(new Child() instanceof Parent, util.deprecate(Math.abs, 'old')(-1));
console.log(util.types.isPromise(chain), util.types.isAsyncFunction(async () => {}));
console.log(util.isDeepStrictEqual(new Set([{}]), new Set([{}])), util.format('%d%%', '5'));
