const fs = require('fs');
try { fs.readFile('/nope', (e) => { if (e) throw e; }); } catch (e) { console.log('c'); }
