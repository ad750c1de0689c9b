const { setTimeout: sleep } = require('node:timers/promises');

async function job(name, signal) {
  try {
    await sleep(2000, null, { signal });
  } catch (err) {
    console.log(name, err.name, err.code, 'cause:', err.cause.name ?? err.cause);
  }
}

const user = new AbortController();
user.signal.addEventListener('abort', (e) => console.log('event', e.type), { once: true });
job('deadline', AbortSignal.timeout(40));
job('either', AbortSignal.any([user.signal, AbortSignal.timeout(1000)]));
job('already', AbortSignal.abort());
user.abort('cancel button');
console.log('aborted?', user.signal.aborted);
