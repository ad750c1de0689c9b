import pRetry from 'p-retry';

async function flaky(attempt) {
  console.log('attempt', attempt);
  if (attempt < 3) {
    throw new Error('busy');
  }
  return 'ok';
}

function onFailedAttempt({ error, retriesLeft }) {
  console.log(error.message, retriesLeft, 'left');
}
setTimeout(() => console.log('between the retries'), 60);
console.log(await pRetry(flaky, { retries: 4, minTimeout: 30, onFailedAttempt }));
