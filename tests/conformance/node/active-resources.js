// Only what keeps the loop alive is listed. A timer counts during its own callback.
const show = (when) => console.log(when, process.getActiveResourcesInfo());

show('at first');
setTimeout(() => {}, 1000).unref();
const interval = setInterval(() => {}, 1000);
setImmediate(() => show('immediate'));
setTimeout(() => {
  clearInterval(interval);
  require('fs').stat(__filename, () => {});
  const server = require('net').createServer().listen(0);
  show('timer');
  server.close();
}, 50);
show('script');
