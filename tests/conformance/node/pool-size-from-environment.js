// With one worker, a quick request waits behind a slow one.
require('crypto').pbkdf2('a', 'b', 200000, 8, 'sha256', () => console.log('slow'));
require('fs').stat(__filename, () => console.log('quick'));
