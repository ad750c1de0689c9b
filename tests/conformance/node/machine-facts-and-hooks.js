// None of these bears on order, so each only has to be plausible.
const os = require('os');
const channels = require('diagnostics_channel');

console.log(os.cpus().length > 0, os.totalmem() >= os.freemem(), os.loadavg().length, os.EOL.length);
console.log(typeof os.hostname(), typeof os.userInfo().username, os.constants.signals.SIGINT);
console.log(typeof process.ppid, typeof process.versions.v8, process.release.name);
console.log(navigator.hardwareConcurrency > 0, process.memoryUsage.rss() > 0);
console.log(require('cluster').isPrimary, require('inspector').url(), console.timeStamp('here'));
console.log(typeof require('child_process').exec, require('http').STATUS_CODES[418]);

const tracing = channels.tracingChannel('app');
const promise = Promise.resolve();
console.log(tracing.hasSubscribers, tracing.start.name, channels.hasSubscribers('app'));
console.log(tracing.start === channels.channel('tracing:app:start'), tracing.end.publish({}));
console.log(tracing.traceSync(Math.max, {}, null, 1, 2), tracing.start.runStores({}, () => 'ran'));
console.log(tracing.tracePromise(() => promise) === promise);
tracing.traceCallback(setImmediate, 0, {}, null, () => console.log('called back'));
process.on('SIGTERM', () => console.log('never'));
