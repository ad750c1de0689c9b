const fs = require('fs');
try { fs.readFile('/nope', (e) => { if (e) throw e; }); } catch { console.log('c'); }
