// `net`. Servers and sockets exist only in memory, and can reach only each other.

const { Socket } = require('node/net/socket');
const { Server } = require('node/net/server');
const { isIP } = require('node/net/addresses');
const { callable } = require('node/callable');
const { completeModule } = require('common/names');

function connect(...args) {
  const options = typeof args[0] === 'object' ? args[0] : {};
  const socket = new Socket(options);
  if (options.timeout) {
    socket.setTimeout(options.timeout);
  }
  return socket.connect(...args);
}

const net = {
  Socket: callable(Socket),
  Server: callable(Server),
  connect,
  createConnection: connect,
  createServer: (options, listener) => new Server(options, listener),
  isIP,
  isIPv4: (text) => isIP(text) === 4,
  isIPv6: (text) => isIP(text) === 6,
};

module.exports = completeModule(net, 'net');
