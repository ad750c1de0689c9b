exports.early = 'a';
exports.seen = { ...require('./cycle-b') };
