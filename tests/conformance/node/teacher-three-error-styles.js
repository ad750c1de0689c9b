const fs = require('fs');
const missing = __dirname + '/fixtures/missing.txt';

try {
  fs.readFileSync(missing);
} catch (err) {
  console.log('sync:', err.code, err.syscall);
}

fs.readFile(missing, async (err, data) => {
  console.log('callback:', err.code, data);
  await fs.promises.access(missing).catch((e) => console.log('promise:', e.code, e.syscall));
  fs.createReadStream(missing)
    .on('error', (e) => console.log('stream:', e.code))
    .on('close', () => console.log('stream closed'));
});
