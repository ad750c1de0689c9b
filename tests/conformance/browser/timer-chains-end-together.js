// Both chains end 120 ms after the start, and each wake is a little late.
function after(delays, name) {
  setTimeout(() => (delays.length > 1 ? after(delays.slice(1), name) : console.log(name)), delays[0]);
}
console.log('start');
after([60, 20, 40], 'first');
after([30, 12, 78], 'second');
