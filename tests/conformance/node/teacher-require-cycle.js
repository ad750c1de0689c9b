console.log('main starting', require.main === module);
process.nextTick(() => console.log('tick from main'));

const a = require('./fixtures/cycle-a.cjs');
const b = require('./fixtures/cycle-b.cjs');
console.log(a, b);

const config = require('./fixtures/config.json');
config.retries++;
console.log('cached', require('./fixtures/config.json').retries);
delete require.cache[require.resolve('./fixtures/config.json')];
console.log('fresh', require('./fixtures/config.json').retries);
