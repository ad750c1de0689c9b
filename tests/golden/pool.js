const { pbkdf2 } = require('crypto')
for (const password of 'abcd') {
  pbkdf2(password, '', 1e5, 8, 'sha256', () => {})
}
require('fs').stat('.', () => console.log('found'))
