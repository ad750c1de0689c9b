// An observer gets its entries together, in an immediate that the first of them queues.
const { PerformanceObserver } = require('perf_hooks');

const observer = new PerformanceObserver((list) => {
  console.log(list.getEntries().map((entry) => entry.name), list.getEntriesByType('mark').length);
  observer.disconnect();
  performance.mark('unseen');
});
observer.observe({ entryTypes: ['mark', 'measure'] });
setImmediate(() => console.log('earlier immediate'));
performance.mark('start');
setImmediate(() => console.log('later immediate'));
performance.measure('all', 'start');
