const fs = require('fs');
const folder = fs.mkdtempSync(`${require('os').tmpdir()}/read-`);
const file = `${folder}/state`;
fs.writeFileSync(file, 'old text');
Promise.all([fs.promises.readFile(file, 'utf8'), fs.promises.writeFile(file, 'new')]).then(([text]) => {
  console.log(JSON.stringify(text));
  fs.rmSync(folder, { recursive: true });
});
