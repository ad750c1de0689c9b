// The reason phrase of each status code, as it is on record.

const { kindOf } = require('common/names');

module.exports = { STATUS_CODES: JSON.parse(kindOf('node:http', 'STATUS_CODES').usual) };
