const http = require('node:http');

http.createServer(async (req, res) => {
  console.log(req.method, req.url, req.httpVersion, req.headers, req.socket.remoteAddress.endsWith('127.0.0.1'));
  req.on('close', () => console.log('request closes'));
  res.on('finish', () => console.log('finish')).on('close', () => console.log('response closes'));
  if (req.url !== '/unread') {
    const chunks = [];
    for await (const chunk of req) chunks.push(chunk);
    console.log('body', Buffer.concat(chunks).toString());
  }
  res.end('ok', () => console.log('sent'));
  process.nextTick(() => console.log('tick'));
  Promise.resolve().then(() => console.log('microtask'));
}).listen(3000);
