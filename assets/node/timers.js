// `timers`: the same functions as the globals.

const { completeModule } = require('common/names');

const names = ['setTimeout', 'setInterval', 'setImmediate'];
const timers = {};

for (const name of [...names, ...names.map((each) => each.replace('set', 'clear'))]) {
  timers[name] = host[name];
}
timers.promises = require('node/timers-promises');

module.exports = completeModule(timers, 'timers');
