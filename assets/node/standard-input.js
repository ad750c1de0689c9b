// process.stdin. It is what Node makes of `< /dev/null`: a file that ends at its first read.

const { complete } = require('common/names');
const { ReadStream } = require('node/fs-streams');

const stdin = new ReadStream(undefined, { fd: 0, autoClose: false });

module.exports = { stdin: complete(stdin, 'process.stdin') };
