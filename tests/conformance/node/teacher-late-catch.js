process.on('unhandledRejection', (reason) => console.log('unhandled:', reason.message));
process.on('rejectionHandled', () => console.log('handled after all'));
process.on('uncaughtException', (err, origin) => {
  console.log(origin, err.message);
  process.exit(2);
});

(async () => {
  const slow = new Promise((resolve) => setTimeout(resolve, 20));
  const fast = Promise.reject(new Error('fast failed'));
  try {
    await slow;
    await fast;
  } catch (err) {
    console.log('caught', err.message);
    setImmediate(() => { throw new Error('cleanup failed'); });
  }
})();
