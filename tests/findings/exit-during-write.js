const fs = require('fs');
fs.writeFile(__dirname + '/x', 'a', () => console.log('w'));
process.exit(0);
