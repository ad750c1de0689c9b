const http = require('http');
const s = http.createServer((q, r) => { q.on('end', () => r.end('a')); }).listen(0, () => { http.request({ port: s.address().port, method: 'POST' }, (r) => r.resume()).end('x'); });
