// The little of `os` that examples use in passing.

const os = { EOL: '\n', platform: () => 'linux', tmpdir: () => '/tmp' };

module.exports = require('common/unmodelled').addUnmodelled(os, 'os', `
  arch availableParallelism constants cpus freemem homedir hostname loadavg networkInterfaces
  release totalmem type uptime userInfo`);
