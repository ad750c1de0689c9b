// `https`: only a client, whose every reply is simulated.

const { clientFor } = require('node/http/client');
const { addUnmodelled } = require('common/unmodelled');

module.exports = addUnmodelled(clientFor('https:'), 'https', 'createServer Server');
