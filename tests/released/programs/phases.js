// Every phase and lane of Node's loop.
const crypto = require('crypto');
const fs = require('fs');
const net = require('net');

clearTimeout(setTimeout(function never() {}, 1000));
fs.stat(__filename, () => setImmediate(() => {}));
for (let i = 0; i < 5; i++) {
  crypto.pbkdf2('word', 'salt', 20000, 8, 'sha256', () => {});
}
const server = net.createServer((socket) => socket.end('bye'));
server.listen(0, () => {
  const client = net.connect(server.address().port);
  client.resume();
  client.on('close', () => server.close());
});
