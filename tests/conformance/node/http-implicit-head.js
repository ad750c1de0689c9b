// Middleware wraps writeHead, which end() calls if the handler has not.
const http = require('http');

const server = http.createServer((request, response) => {
  const { writeHead } = response;
  response.writeHead = (status) => {
    console.log('writeHead', status, response.headersSent);
    response.setHeader('X-Late', 'yes');
    return writeHead.call(response, status);
  };
  response.end('body');
  console.log(response._header.split('\r\n')[0]);
}).listen(0, '127.0.0.1', () => {
  http.get({ host: '127.0.0.1', port: server.address().port, agent: false }, ({ headers }) => {
    console.log(headers['x-late'], headers['content-length']);
    process.exit();
  });
});
