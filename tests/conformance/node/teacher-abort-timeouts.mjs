import { setTimeout as sleep } from 'node:timers/promises';

const user = new AbortController();
const signal = AbortSignal.any([user.signal, AbortSignal.timeout(20)]);
signal.addEventListener('abort', (event) => console.log('event', event.type), { once: true });
try {
  await sleep(200, 'late', { signal });
} catch (error) {
  console.log(error.name, error.code, error.message);
  console.log(error.cause.name, error.cause.code, error.cause.message);
}
console.log(user.signal);
user.abort('changed my mind');
try {
  user.signal.throwIfAborted();
} catch (reason) {
  console.log({ reason });
}
