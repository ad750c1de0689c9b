process.on('uncaughtExceptionMonitor', (error, origin) => {
  console.log('monitor', origin, error.message);
});
process.once('uncaughtException', () => console.log('survived once'));
process.on('exit', (code) => console.log('exit', code));
try {
  setTimeout(() => {
    process.nextTick(() => console.log('tick from throwing timer'));
    throw new Error('first');
  }, 5);
} catch {
  console.log('never');
}
setTimeout(async () => {
  const user = undefined;
  console.log(user.name);
}, 50);
setTimeout(() => console.log('too late'), 200);
