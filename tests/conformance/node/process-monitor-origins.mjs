// To a listener, an error in a module's body is a rejection.
process.on('uncaughtExceptionMonitor', (error, origin) => console.log(error.name, origin));
process.once('uncaughtException', () => {});
setTimeout(() => Promise.reject('no error object'), 20);
throw new RangeError('from the body');
