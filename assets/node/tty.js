// What packages ask before they print in colour. A program's output is never a terminal here.

const { completeModule } = require('common/names');

module.exports = completeModule({ isatty: () => false }, 'tty');
