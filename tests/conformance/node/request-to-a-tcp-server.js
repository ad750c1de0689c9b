const net = require('node:net');

net.createServer((socket) => {
  socket.on('data', (bytes) => {
    console.log(bytes.toString().split('\r\n')[0]);
    socket.end('hello');
  });
  for (const name of ['end', 'finish', 'close']) socket.on(name, () => console.log(name));
}).listen(3000);
setTimeout(() => console.log('unref timer'), 300).unref();
