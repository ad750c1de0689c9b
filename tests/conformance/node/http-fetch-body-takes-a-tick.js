const http = require('http');
const server = http.createServer((req, res) => res.end('{"a":1}'));
server.listen(0, async () => {
  const res = await fetch(`http://localhost:${server.address().port}`);
  process.nextTick(() => console.log('tick'));
  console.log(await res.json());
  server.close();
});
