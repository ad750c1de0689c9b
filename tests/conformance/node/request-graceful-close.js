const http = require('node:http');

const server = http.createServer((req, res) => {
  console.log('request', req.url);
  if (req.url === '/quit') {
    server.close(() => console.log('closed'));
    res.end('bye');
  } else {
    setTimeout(() => res.end('slow', () => console.log('slow is sent')), 300);
  }
});
server.listen(3000);
process.on('beforeExit', () => console.log('beforeExit'));
