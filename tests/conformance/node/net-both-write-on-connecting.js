const net = require('net');
const server = net.createServer((socket) => {
  socket.on('data', () => console.log('server data'));
  socket.write('welcome');
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => client.write('hi'));
  client.on('data', () => {
    console.log('client data');
    client.end();
    server.close();
  });
});
