// title: One slow handler holds up all
// chapter: Requests and keys
// intro: The loop exists to serve the outside world. A server waits for requests, and a page
// intro: waits for keys. Each comes when it likes, and must wait for its turn on the one
// intro: thread.
// host: node
// show-panes: stack macrotasks timeline
// inputs: --request 'GET /report@50' --request 'GET /health@160'
// point: A server has one thread for all its requests. While one handler computes, every
// point: other request waits.
const http = require('node:http');

function buildReport() {
  const end = Date.now() + 400;
  while (Date.now() < end);
}

http.createServer((req, res) => { //> The server listens. /report will come at 50 ms, and /health at 160 ms.
  if (req.url === '/report') {
    buildReport();
  }
  res.end('ok');
  console.log('done', req.url); //> A handler runs to its end. Only then can the next request start.
}).listen(3000);
