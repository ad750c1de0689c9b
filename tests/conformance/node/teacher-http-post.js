const http = require('node:http');

const server = http.createServer((req, res) => {
  const chunks = [];
  console.log(req.method, req.url, req.headers['content-type']);
  req.on('data', (chunk) => chunks.push(chunk));
  req.on('end', () => {
    res.writeHead(201, { 'Content-Type': 'application/json' });
    res.end(JSON.stringify({ id: 1, ...JSON.parse(Buffer.concat(chunks)) }));
  });
  res.on('finish', () => console.log('response sent'));
}).listen(0, '127.0.0.1', () => {
  const options = { host: '127.0.0.1', port: server.address().port, path: '/todos', method: 'POST' };
  const req = http.request(options, async (res) => {
    let body = '';
    for await (const chunk of res) body += chunk;
    console.log(res.statusCode, res.statusMessage, JSON.parse(body));
    server.close(() => console.log('closed'));
  });
  req.setHeader('Content-Type', 'application/json');
  req.end('{"title":"learn the loop"}');
});
