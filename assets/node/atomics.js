// Atomics.wait: how a Node program sleeps with the stack held. No other thread can wake it.

function wait(array, index, expected, ms = Infinity) {
  if (array[index] !== expected) {
    return 'not-equal';
  }
  if (ms === Infinity) {
    host.notModelled('Atomics.wait with no timeout');
  }
  host.block(ms);
  return 'timed-out';
}

module.exports = { wait };
