const http = require('http');

const server = http.createServer((request) => request.socket.end());
server.listen(0, async () => {
  try {
    await fetch(`http://localhost:${server.address().port}/`);
  } catch (error) {
    console.log(error.message, error.cause.code, error.cause.message);
  }
  server.close();
});
