// `http`: HTTP/1.1 over the in-memory sockets of `net`.

const { Server, ServerResponse } = require('node/http/server');
const { clientFor, ClientRequest } = require('node/http/client');
const { IncomingMessage } = require('node/http/incoming');
const { OutgoingMessage } = require('node/http/outgoing');
const { STATUS_CODES } = require('node/http/status-codes');
const { callable } = require('node/callable');
const { completeModule } = require('common/names');

const METHODS = ('ACL BIND CHECKOUT CONNECT COPY DELETE GET HEAD LINK LOCK M-SEARCH MERGE MKACTIVITY '
  + 'MKCALENDAR MKCOL MOVE NOTIFY OPTIONS PATCH POST PROPFIND PROPPATCH PURGE PUT QUERY REBIND '
  + 'REPORT SEARCH SOURCE SUBSCRIBE TRACE UNBIND UNLINK UNLOCK UNSUBSCRIBE').split(' ');

const http = {
  ...clientFor('http:'),
  createServer: (options, listener) => new Server(options, listener),
  OutgoingMessage,
  Server: callable(Server),
  ServerResponse,
  ClientRequest,
  IncomingMessage,
  STATUS_CODES,
  METHODS,
};

module.exports = completeModule(http, 'http');
