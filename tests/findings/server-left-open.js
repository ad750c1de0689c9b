const http = require('http');
const s = http.createServer((q, r) => r.end('a')).listen(0, async () => { console.log(await (await fetch('http://localhost:' + s.address().port)).text()); });
