// `timers/promises`.

const { completeModule } = require('common/names');
const { abortError } = require('common/errors');

// With a signal, Node's promise passes through a copy and a `finally`, so it settles later.
function promiseFor(schedule, cancel, { signal, ref = true } = {}) {
  if (signal?.aborted) {
    return Promise.reject(abortError(signal));
  }
  let onAbort;
  const promise = new Promise((resolve, reject) => {
    const handle = schedule(resolve);
    if (!ref) {
      handle.unref();
    }
    onAbort = function cancelTimer() {
      cancel(handle);
      reject(abortError(signal));
    };
    signal?.addEventListener('abort', onAbort);
  });
  if (!signal) {
    return promise;
  }
  const stopListening = () => signal.removeEventListener('abort', onAbort);
  const copy = new Promise((resolve, reject) => promise.then(resolve, reject));
  return new Promise((resolve, reject) => copy.finally(stopListening).then(resolve, reject));
}

function setTimeout(delay, value, options) {
  const schedule = (resolve) => host.setTimeout(resolve, delay, value);
  return promiseFor(schedule, host.clearTimeout, options);
}

function setImmediate(value, options) {
  return promiseFor((resolve) => host.setImmediate(resolve, value), host.clearImmediate, options);
}

async function* setInterval(delay, value, { signal, ref = true } = {}) {
  let owed = 0;
  let wake = null;
  const onAbort = () => wake?.(Promise.reject(abortError(signal)));
  const interval = host.setInterval(function beat() {
    owed++;
    wake?.();
    wake = null;
  }, delay);
  if (!ref) {
    interval.unref();
  }
  signal?.addEventListener('abort', onAbort);
  try {
    while (!signal?.aborted) {
      if (owed === 0) {
        await new Promise((resolve) => {
          wake = resolve;
        });
      }
      for (; owed > 0; owed--) {
        yield value;
      }
    }
    throw abortError(signal);
  } finally {
    host.clearInterval(interval);
    signal?.removeEventListener('abort', onAbort);
  }
}

const scheduler = {
  wait: (delay, options) => setTimeout(delay, undefined, options),
  yield: () => setImmediate(),
};

module.exports = completeModule(
  { setTimeout, setImmediate, setInterval, scheduler },
  'timers/promises',
);
