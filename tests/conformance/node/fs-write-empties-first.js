// A worker opens the file while the main thread is busy, and the write waits for the loop.
const fs = require('fs');
const folder = fs.mkdtempSync(`${require('os').tmpdir()}/write-`);
const file = `${folder}/state`;
const busy = (ms) => { for (const end = Date.now() + ms; Date.now() < end;); };
fs.writeFileSync(file, 'old');
fs.promises.writeFile(file, 'new'.repeat(200000)).then(() => {
  console.log('written', fs.statSync(file).size);
  fs.writeFile(`${folder}/missing/state`, '', (error) => {
    console.log(error.code, error.syscall);
    fs.readFile(folder, (other) => {
      console.log(other.code, other.syscall);
      fs.rmSync(folder, { recursive: true });
    });
  });
});
busy(50);
console.log(JSON.stringify(fs.readFileSync(file, 'utf8')));
