const co = require('co');

const sleep = (ms, value) => new Promise((done) => setTimeout(done, ms, value));

co(function* main() {
  console.log('start');
  console.log(yield [sleep(20, 'a'), sleep(5, 'b')]);
  try {
    yield Promise.reject(new Error('boom'));
  } catch (error) {
    console.log('caught', error.message);
  }
  return yield (done) => setImmediate(done, null, 'thunk');
}).then((result) => console.log(result));
console.log('end of script');
