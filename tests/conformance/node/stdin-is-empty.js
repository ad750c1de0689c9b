// With no input, standard input ends in poll, after one trip to the thread pool. It never closes.
const fs = require('fs');

console.log(fs.readFileSync(0), JSON.stringify(fs.readFileSync('/dev/stdin', 'utf8')));
console.log(process.stdin.isTTY, process.stdin.fd);
process.stdin.setEncoding('utf8');
for (const name of ['data', 'resume', 'end', 'close']) {
  process.stdin.on(name, () => console.log(name));
}
process.stdin.on('end', () => {
  setTimeout(() => console.log('timeout'));
  setImmediate(() => console.log('immediate'));
});
process.nextTick(() => console.log('tick'));
Promise.resolve().then(() => console.log('promise'));
