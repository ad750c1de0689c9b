const { exec } = require('./shop/node_modules/sniffer');

console.log(typeof exec, /^Node\.js\/\d+$/.test(navigator.userAgent), navigator.platform);
console.log(require('tty').isatty(1));

function findCaller() {
  const holder = {};
  const usual = Error.prepareStackTrace;
  Error.prepareStackTrace = (error, calls) => calls;
  Error.captureStackTrace(holder);
  const [own, caller] = holder.stack;
  Error.prepareStackTrace = usual;
  console.log(own.getFunctionName(), caller.getFileName() === __filename, caller.getLineNumber());
}
findCaller();

const { Url } = require('url');

console.log(process.binding('buffer').kStringMaxLength, new Url().query);
console.log(require('http').METHODS.join());
