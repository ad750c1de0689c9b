// `http`: HTTP/1.1 over the in-memory sockets of `net`.

const { Server, ServerResponse } = require('node/http/server');
const { clientFor, ClientRequest } = require('node/http/client');
const { IncomingMessage } = require('node/http/incoming');
const { OutgoingMessage } = require('node/http/outgoing');
const { STATUS_CODES } = require('node/http/status-codes');
const { callable } = require('node/callable');
const { completeModule } = require('common/names');

const http = {
  ...clientFor('http:'),
  createServer: (options, listener) => new Server(options, listener),
  OutgoingMessage,
  Server: callable(Server),
  ServerResponse: callable(ServerResponse),
  ClientRequest,
  IncomingMessage: callable(IncomingMessage),
  STATUS_CODES,
};

module.exports = completeModule(http, 'http');
