const http = require('http');
const server = http.createServer((req, res) => {
  res.setHeader('Set-Cookie', ['a=1', 'b=2']);
  res.end(String(req.headers['content-type']));
});
server.listen(0, async () => {
  const url = `http://localhost:${server.address().port}`;
  for (const body of ['text', new URLSearchParams({ a: 1 })]) {
    const res = await fetch(url, { method: 'POST', body });
    console.log(await res.text(), res.headers.get('set-cookie'));
  }
  server.close();
});
