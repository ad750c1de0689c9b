// Loops that only count leave their counters where they should, and take time.
const start = Date.now();
const limit = 2e6 + 0.5;
let i;
for (i = 0; i < 1e9; i++) {}
console.log(i, Date.now() - start > 50);
for (i = -5; i <= 3 * 1000 * 1000; ++i);
console.log(i);
for (i = 0; i < limit; i++) {
  // Nothing.
}
console.log(i);
for (i = 0.25; i < 5000; i++) {}
console.log(i);
for (i = 0n; i < 5000; i++) {}
console.log(i);

let reads = 0;
const counting = { valueOf: () => ++reads && 5000 };
for (i = 0; i < counting; i++) {}
console.log(i, reads);
let other = 0;
for (i = 0; i < 5000; other++, i++) {}
console.log(i, other);
