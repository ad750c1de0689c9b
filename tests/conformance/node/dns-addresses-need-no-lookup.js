const dns = require('dns');
const { promisify } = require('util');

Promise.resolve().then(() => {
  promisify(dns.lookup)('10.0.0.1').then((found) => console.log('promisified', found));
  dns.lookup('10.0.0.2', (error, address) => console.log('callback', address));
  dns.promises.lookup('::1').then((found) => console.log('promise', found));
  dns.promises.lookup('10.0.0.3', { all: true }).then((found) => console.log('all', found));
});
