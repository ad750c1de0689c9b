// What a synchronous call has taken is gone for every other reader.
const fs = require('fs');

const start = Buffer.alloc(4);
console.log(fs.readSync(0, start), String(start));
console.log(JSON.stringify(fs.readFileSync(0, 'utf8')), fs.readFileSync(0));
process.stdin.on('data', () => console.log('data')).on('end', () => console.log('end'));
