const http = require('node:http');

http.createServer((req, res) => {
  req.on('data', () => console.log('data')).on('end', () => {
    console.log('end');
    res.writeHead(200).end('body');
  });
  Promise.resolve().then(() => console.log('microtask 1')).then(() => console.log('microtask 2')).then(() => console.log('microtask 3'));
  process.nextTick(() => console.log('tick'));
  setImmediate(() => console.log('immediate'));
}).listen(3000);
