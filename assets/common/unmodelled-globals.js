// Gives a stand-in for any global that a host lists as not modelled.

const { unmodelled } = require('common/unmodelled');

module.exports = new Proxy({}, { get: (target, name) => unmodelled(name) });
