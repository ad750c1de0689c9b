exports.ofA = Object.keys(require('./cycle-a'));
