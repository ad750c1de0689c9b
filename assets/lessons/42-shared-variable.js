// title: Two requests, one variable
// host: node
// show-panes: stack microtasks macrotasks variables
// inputs: --request 'GET /ann@50' --request 'GET /bob@150'
// point: At each await, another request may run. A variable outside the handler is shared
// point: by them all. The cure: declare user inside the handler.
const http = require('node:http');
const { setTimeout: sleep } =
  require('node:timers/promises');

let user;
async function greet(req, res) {
  user = req.url.slice(1);
  await sleep(200); //> This request now waits, as it might for a database. Others may run.
  res.end(`Hello, ${user}`);
  console.log(req.url, 'got', user); //> There is only one user, and it holds what the last request wrote.
}
http.createServer(greet) //> The server listens. Ann will come at 50 ms, and Bob at 150 ms.
  .listen(3000);
