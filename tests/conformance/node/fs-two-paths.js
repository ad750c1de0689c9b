const fs = require('fs');

const folder = fs.mkdtempSync('/tmp/paths-');
function attempt(action) {
  try {
    action();
  } catch (error) {
    console.log(error.message.replaceAll(folder, ''), error.dest.replace(folder, ''));
  }
}
fs.mkdirSync(`${folder}/old`);
fs.mkdirSync(`${folder}/other`);
fs.writeFileSync(`${folder}/old/a.txt`, 'text');
attempt(() => fs.copyFileSync(`${folder}/none`, `${folder}/copy`));
attempt(() => fs.renameSync(`${folder}/old/a.txt`, `${folder}/nowhere/a.txt`));
attempt(() => fs.renameSync(`${folder}/old/a.txt`, `${folder}/other`));
fs.renameSync(`${folder}/old`, `${folder}/new`);
console.log(fs.readdirSync(folder), fs.readFileSync(`${folder}/new/a.txt`, 'utf8'));

const before = fs.statSync(`${folder}/new/a.txt`);
setTimeout(() => {
  fs.appendFileSync(`${folder}/new/a.txt`, '!');
  console.log('changed:', fs.statSync(`${folder}/new/a.txt`).mtimeMs > before.mtimeMs);
  fs.rmSync(folder, { recursive: true });
}, 30);
