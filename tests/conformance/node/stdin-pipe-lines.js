// The last line has no line break, so it waits for the end of the input.
const readline = require('readline');

async function main() {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    console.log('line', line);
    setImmediate(() => console.log('immediate', line));
  }
  console.log('done');
}
main();
