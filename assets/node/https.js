// `https`: only a client, whose every reply is simulated.

const { clientFor } = require('node/http/client');
const { completeModule } = require('common/names');

module.exports = completeModule(clientFor('https:'), 'https');
