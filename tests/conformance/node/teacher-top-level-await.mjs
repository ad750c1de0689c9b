console.log('main: imports were hoisted');
import { query, queries } from './fixtures/db.mjs';
import log from './fixtures/logger.mjs';

process.nextTick(log, 'tick');
Promise.resolve('promise').then(log);
setImmediate(log, 'immediate');

log(`queries: ${queries}`);
console.log(await query('select 1'));
log(`queries: ${queries}`);
