const Bluebird = require('bluebird');

Bluebird.resolve().then(() => console.log('bluebird then'));
Promise.resolve().then(() => console.log('native then'));
process.nextTick(() => console.log('tick'));
setImmediate(() => console.log('immediate'));

Bluebird.map([30, 10, 20], (ms) => Bluebird.delay(ms * 2, ms), { concurrency: 2 })
  .tap((all) => console.log('mapped', all))
  .then(() => Bluebird.delay(200).timeout(10))
  .catch(Bluebird.TimeoutError, (error) => console.log(error.message))
  .finally(() => console.log('finally'));

console.log('end of script');
