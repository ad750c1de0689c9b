// One poll accepts one connection, and reads the request of the one before.
const http = require('node:http');

const server = http.createServer((req, res) => {
  console.log('request', req.url);
  if (req.url === '/slow') {
    setTimeout(() => console.log('timer'), 100);
    const end = Date.now() + 400;
    while (Date.now() < end);
  }
  setImmediate(() => console.log('immediate', req.url));
  res.end();
});
server.on('connection', () => console.log('connection'));
server.listen(3000);
