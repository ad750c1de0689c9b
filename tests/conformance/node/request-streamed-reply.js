const http = require('node:http');
const { Readable, pipeline } = require('node:stream');

http.createServer((req, res) => {
  req.on('close', () => console.log('request closes', req.url));
  res.on('close', () => console.log('response closes', req.url));
  if (req.url === '/file') {
    pipeline(Readable.from(['a', 'b']), res, (error) => console.log('piped', error));
    return;
  }
  let sent = 0;
  const clock = setInterval(() => {
    console.log('write', res.write(`data: ${++sent}\n\n`));
    if (sent === 3) {
      clearInterval(clock);
      res.end();
    }
  }, 100);
}).listen(3000);
