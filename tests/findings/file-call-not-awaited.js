const fs = require('fs/promises');
async function main() {
  fs.readdir(__dirname);
  console.log('listed');
}
main();
