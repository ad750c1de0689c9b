const { pbkdf2, pbkdf2Sync } = require('crypto');

const key = pbkdf2Sync('a', 'b', 30000, 4, 'sha256');
console.log(key[0], new Uint8Array(key));
pbkdf2Sync('a', 'b', 30000, 4, 'sha256');
pbkdf2('a', 'b', 30000, 4, 'sha1', function () {
  console.log(arguments[1][0]);
  pbkdf2('a', 'b', 30000, 4, 'sha1', (...given) => console.log(given[1][1]));
});
