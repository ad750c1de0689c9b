const dns = require('node:dns');

dns.lookup('localhost', { family: 4 }, async (err, address, family) => {
  console.log('callback', err, address, family);
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => console.log('tick'));
  await new Promise(setImmediate);
  console.log(await dns.promises.lookup('localhost', { family: 4 }));
});
Promise.resolve().then(() => console.log('microtask comes first'));
console.log('lookup requested');
