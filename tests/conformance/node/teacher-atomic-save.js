const fs = require('node:fs/promises');
const { existsSync } = require('node:fs');
const path = require('node:path');

async function main() {
  const target = path.join(__dirname, 'atomic-save.tmp');
  try {
    await fs.writeFile(target + '.part', 'one\n');
    await fs.appendFile(target + '.part', 'two\n');
    await fs.rename(target + '.part', target);
    const stats = await fs.stat(target);
    console.log(stats.isFile(), stats.size, existsSync(target + '.part'));
    console.log((await fs.readFile(target, 'utf8')).split('\n'));
  } finally {
    await fs.rm(target, { force: true });
    console.log('cleaned up:', !existsSync(target));
  }
}
main();
