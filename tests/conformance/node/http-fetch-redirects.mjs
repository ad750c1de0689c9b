import { once } from 'node:events';
import http from 'node:http';

const server = http.createServer((request, response) => {
  const status = Number(request.url.slice(1));
  response.writeHead(status || 200, status ? { location: '/new' } : {});
  response.end(`${request.method} ${request.url} ${request.headers['user-agent']}`);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${server.address().port}`;

for (const [path, redirect] of [['/302'], ['/307'], ['/302', 'manual'], ['/302', 'error']]) {
  try {
    const response = await fetch(origin + path, { method: 'POST', body: 'tea', redirect });
    console.log(response.status, response.redirected, await response.text());
  } catch (error) {
    console.log(error.message, error.cause.message);
  }
}
server.close();
const made = Response.json({ cups: 2 }, { headers: { b: '1', a: '2' } });
console.log([...made.headers.keys()], await made.json());
