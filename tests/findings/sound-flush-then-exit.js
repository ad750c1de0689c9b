const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
const fs = require('fs');
const log = fs.createWriteStream(__dirname + '/s07.log');
let stopping = false;
async function poll() { while (!stopping) { log.write('poll\n'); await sleep(1000); } }
poll();
setInterval(() => {}, 5000);
async function shutdown() {
  stopping = true;
  setTimeout(() => process.exit(1), 10000).unref();
  await new Promise((r) => log.end('bye\n', r));
  console.log('closed');
  process.exit(0);
}
process.on('SIGTERM', shutdown);
setTimeout(shutdown, 150);
