// A pipe's chunk comes in poll, its end in the next poll, and its close in that turn's close phase.
function count(turn) {
  console.log('immediate', turn);
  if (turn < 3) setImmediate(count, turn + 1);
}
setImmediate(count, 1);
process.stdin.on('data', (chunk) => {
  console.log('data', chunk);
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));
});
process.stdin.on('end', () => console.log('end'));
process.stdin.on('close', () => console.log('close'));
