const pending = ['first batch', 'second batch'];

process.on('beforeExit', (code) => {
  console.log('beforeExit', code);
  if (pending.length) setTimeout(() => console.log('flushed', pending.shift()), 5);
  else process.exitCode = 3;
});
process.on('exit', (code) => {
  process.stdout.write(`exit ${code}\n`);
  setTimeout(() => console.log('too late'));
});
new Promise(() => {}).then(() => console.log('a promise keeps nothing alive'));
