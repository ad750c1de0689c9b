const fs = require('fs');
const folder = fs.mkdtempSync(`${require('os').tmpdir()}/late-`);
const bytes = Buffer.alloc(600000, 'a');
fs.promises.writeFile(`${folder}/state`, bytes).then(() => {
  console.log(fs.readFileSync(`${folder}/state`, 'utf8').slice(0, 3));
  fs.rmSync(folder, { recursive: true });
});
bytes.fill('b');
