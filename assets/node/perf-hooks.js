// `perf_hooks`: only the clock, with marks and measures.

const { performance } = require('common/performance');

module.exports = require('common/unmodelled').addUnmodelled({ performance }, 'perf_hooks', `
  PerformanceObserver monitorEventLoopDelay createHistogram eventLoopUtilization timerify`);
