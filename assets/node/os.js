// The little of `os` that examples use in passing.

const { completeModule } = require('common/names');

const os = { EOL: '\n', platform: () => 'linux', tmpdir: () => '/tmp' };

module.exports = completeModule(os, 'os');
