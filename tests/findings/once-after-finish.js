const { PassThrough } = require('stream'); const { once } = require('events');
const s = new PassThrough(); s.resume(); s.end();
setTimeout(async () => { await once(s, 'finish'); console.log('x'); }, 10);
