import http from 'node:http';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

let hits = 0;
const server = http.createServer((req, res) => {
  res.statusCode = ++hits < 3 ? 503 : 200;
  res.end(hits < 3 ? 'busy' : 'hello');
});
await once(server.listen(0, '127.0.0.1'), 'listening');

for (let attempt = 1; ; attempt++) {
  const res = await fetch(`http://127.0.0.1:${server.address().port}/`);
  console.log(attempt, res.status, res.ok, await res.text());
  if (res.ok) break;
  await sleep(2 ** attempt);
}
server.close();
