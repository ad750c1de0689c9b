// An unknown method, or a path that is not ASCII, never reaches the handler.
const http = require('node:http');

http.createServer((req, res) => {
  console.log(req.method, req.url);
  res.end();
}).listen(3000);
