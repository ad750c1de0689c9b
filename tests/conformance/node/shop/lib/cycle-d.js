require('./cycle-c.mjs');
