// Its callback takes no error first, so util.promisify has a special case for it.
const lines = require('readline').createInterface(process.stdin, process.stdout);

require('util').promisify(lines.question).call(lines, 'Name? ').then(console.log);
