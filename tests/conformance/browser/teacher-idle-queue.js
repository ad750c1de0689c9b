const chores = ['analytics', 'prefetch', 'cleanup'];

function work(deadline) {
  console.log(chores.shift(), 'timed out?', deadline.didTimeout, deadline.timeRemaining() <= 50);
  queueMicrotask(() => console.log('microtask'));
  if (chores.length) requestIdleCallback(work);
}
requestIdleCallback(work, { timeout: 2000 });
cancelIdleCallback(requestIdleCallback(() => console.log('cancelled')));
console.log('urgent work first');
