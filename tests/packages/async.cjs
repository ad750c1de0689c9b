const async = require('async');

const queue = async.queue((task, done) => {
  console.log('working on', task.name);
  setTimeout(done, task.ms);
}, 2);
queue.drain(() => console.log('drained'));
queue.push([{ name: 'a', ms: 60 }, { name: 'b', ms: 10 }, { name: 'c', ms: 10 }]);

async.waterfall([
  (next) => next(null, 1),
  (value, next) => process.nextTick(next, null, value + 1),
], (error, value) => console.log('waterfall', error, value));
async.mapSeries([1, 2], async (n) => n * 2).then((all) => console.log('mapped', all));
console.log('end of script');
