// The worker may have emptied the file before the script gets to read it.
const fs = require('fs');
const folder = fs.mkdtempSync(`${require('os').tmpdir()}/early-`);
const file = `${folder}/state`;
fs.writeFileSync(file, 'old');
fs.writeFile(file, 'new', () => fs.rmSync(folder, { recursive: true }));
console.log(JSON.stringify(fs.readFileSync(file, 'utf8')));
