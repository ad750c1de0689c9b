// A paused pipe is not read, so its end is never seen.
process.stdin.once('data', (chunk) => {
  console.log('data', chunk.length);
  process.stdin.pause();
});
process.stdin.on('end', () => console.log('end'));
process.on('exit', () => console.log('exit'));
