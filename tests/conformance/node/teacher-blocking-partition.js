function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end) {
    // Hold the only thread.
  }
}
const started = performance.now();
setTimeout(() => {
  console.log('timer was late:', performance.now() - started >= 45);
}, 10);
block(50);
function sum(from, total) {
  if (from > 3000) {
    return console.log('total', total);
  }
  for (let n = from; n < from + 1000; n++) {
    total += n;
  }
  console.log('slice', from, total.toLocaleString('en-US'));
  setImmediate(sum, from + 1000, total);
}
sum(1, 0);
