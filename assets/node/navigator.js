// `navigator`, by which packages tell their host.

const { instanceOf } = require('common/names');

module.exports = { navigator: instanceOf('Navigator') };
