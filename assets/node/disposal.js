// The methods that `using` calls. That syntax stops a run, but a program may call them itself.

const { defineMember } = require('common/members');

/** Node 10 has neither symbol.
 * @param {object} object @param {'dispose' | 'asyncDispose'} name @param {Function} method */
function addDisposal(object, name, method) {
  if (host.recorded('Symbol', name)) {
    defineMember(object, Reflect.get(Symbol, name), method, false);
  }
}

module.exports = { addDisposal };
