// A socket takes writes until the other side falls behind, and drains when that reads.
const net = require('net');

const server = net.createServer((socket) => {
  setTimeout(() => {
    console.log('server starts reading');
    socket.resume();
  }, 100);
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => {
    let writes = 0;
    while (writes < 1000 && client.write(Buffer.alloc(65536))) {
      writes++;
    }
    console.log('told to wait:', writes < 1000);
  });
  client.on('drain', () => {
    console.log('drain');
    client.end();
    server.close();
  });
});
