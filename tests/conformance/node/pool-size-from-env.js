process.env.UV_THREADPOOL_SIZE = 1;
const crypto = require('crypto');
crypto.pbkdf2('a', 'b', 100000, 64, 'sha512', () => console.log('slow'));
crypto.pbkdf2('a', 'b', 1000, 64, 'sha512', () => console.log('fast'));
