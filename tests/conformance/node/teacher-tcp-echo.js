const net = require('node:net');

const server = net.createServer((socket) => {
  socket.on('data', (data) => socket.write(data.toString().toUpperCase()));
  socket.on('end', () => console.log('server: client hung up'));
});

server.listen(0, '127.0.0.1', () => {
  const words = ['ping', 'pong'];
  const client = net.connect(server.address().port, '127.0.0.1', () => client.write(words.shift()));
  client.setEncoding('utf8');
  client.on('data', (reply) => {
    console.log('client got', reply);
    words.length ? client.write(words.shift()) : client.end();
  });
  client.on('close', (hadError) => {
    console.log('client closed', hadError);
    server.close(() => console.log('server closed'));
  });
});
