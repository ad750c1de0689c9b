// The loop gets Buffers, and goes on only after the end event.
process.stdin.on('end', () => console.log('end'));
process.stdin.on('close', () => console.log('close'));
for await (const chunk of process.stdin) {
  console.log(chunk);
  setImmediate(() => console.log('immediate'));
}
console.log('after the loop');
