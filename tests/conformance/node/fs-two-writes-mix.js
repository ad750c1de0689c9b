// Both open the file before either writes, so the shorter one covers only the start of the other.
const fs = require('fs');
const folder = fs.mkdtempSync(`${require('os').tmpdir()}/mix-`);
const file = `${folder}/scores`;
const save = (text) => fs.promises.writeFile(file, text);
Promise.all([save('first and long'), save('SECOND')]).then(() => {
  console.log(fs.readFileSync(file, 'utf8'));
  fs.rmSync(folder, { recursive: true });
});
