addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  console.log('unhandled', event.reason.message, event.promise === late);
  setTimeout(() => late.catch(() => console.log('late catch')), 20);
});
addEventListener('rejectionhandled', (event) => console.log('handled', event.reason.message));

const late = Promise.reject(new Error('late'));
const soon = Promise.reject(new Error('soon'));
queueMicrotask(() => soon.catch(() => console.log('caught in time')));
