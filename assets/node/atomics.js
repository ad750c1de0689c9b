// Atomics.wait: how a thread sleeps with its stack held, until another notifies it.

function wait(array, index, expected, timeout) {
  const isWaitable = array instanceof Int32Array || array instanceof BigInt64Array;
  if (!isWaitable || !(array.buffer instanceof SharedArrayBuffer)) {
    const problem = isWaitable ? 'a shared' : 'an int32 or BigInt64';
    throw new TypeError(`${Object.prototype.toString.call(array)} is not ${problem} typed array.`);
  }
  const [wanted] = new (array instanceof Int32Array ? Int32Array : BigInt64Array)([expected]);
  if (Atomics.load(array, index) !== wanted) {
    return 'not-equal';
  }
  const ms = Number.isNaN(Number(timeout)) ? Infinity : Math.max(timeout, 0);
  return host.waitForNotify(array, index, ms) ? 'ok' : 'timed-out';
}

module.exports = { wait };
