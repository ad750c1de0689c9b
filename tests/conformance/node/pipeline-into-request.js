// The source fails, so the request is aborted, and the callback does not wait for its socket.
const http = require('http');
const { pipeline, Readable } = require('stream');

const source = new Readable({ read() {} });
source.push('first part');
const server = http.createServer(() => source.destroy(new Error('source failed')));
server.listen(0, '127.0.0.1', () => {
  const request = http.request({ host: '127.0.0.1', port: server.address().port, method: 'POST' });
  request.on('error', (error) => console.log('request error', error.message));
  request.on('close', () => {
    console.log('request closed');
    server.close();
  });
  pipeline(source, request, (error) => console.log('callback', error.message));
});
try {
  pipeline(Readable.from([]), undefined, () => {});
} catch (error) {
  console.log(error.code);
}
