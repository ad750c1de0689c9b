// `stream/web`: the same classes as the globals.

const { completeModule, kindOf } = require('common/names');

const members = ['readable', 'writable', 'transform', 'strategies', 'text']
  .flatMap((part) => Object.entries(require(`common/streams/${part}`)))
  .concat(Object.entries(require('node/compression')))
  .filter(([name]) => kindOf('node:stream/web', name));

module.exports = completeModule(Object.fromEntries(members), 'stream/web');
