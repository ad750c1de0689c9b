// title: The same work, split up
// host: node
// show-panes: stack macrotasks timeline
// inputs: --request 'GET /report@50' --request 'GET /health@160'
// point: After each piece the loop comes round to poll, and other requests get a turn. The
// point: report takes as long as before, but /health waits far less.
const http = require('node:http');

function buildPiece(left, done) {
  const end = Date.now() + 50;
  while (Date.now() < end);
  if (left === 1) return done();
  setImmediate( //> One piece is done. The next is an immediate, so the loop can go round.
    buildPiece, left - 1, done);
}
http.createServer((req, res) => { //> The report is now eight pieces of 50 ms. /health comes during the third.
  function reply() {
    res.end('ok');
    console.log('done', req.url); //> Between the pieces, other requests run. So /health is answered first.
  }
  if (req.url === '/health') reply();
  else buildPiece(8, reply);
}).listen(3000);
