// The queues are drained to their ends before the end of the body is parsed.
const http = require('node:http');

http.createServer(async (req, res) => {
  req.on('data', async () => {
    for (let i = 0; i < 3; i++) await new Promise(process.nextTick);
    console.log('data is dealt with');
  });
  req.on('end', () => {
    console.log('end');
    res.end();
  });
}).listen(3000);
