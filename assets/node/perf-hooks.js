// `perf_hooks`: only the clock, with marks and measures.

const { completeModule } = require('common/names');
const { performance } = require('common/performance');

module.exports = completeModule({ performance }, 'perf_hooks');
