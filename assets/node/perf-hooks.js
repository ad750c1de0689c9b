// `perf_hooks`: only the clock, with marks, measures and their observers.

const { completeModule } = require('common/names');
const { performance } = require('common/performance');
const { PerformanceObserver } = require('node/performance-observer');

module.exports = completeModule({ performance, PerformanceObserver }, 'perf_hooks');
