// More frames, entries and statements than a trace lists.
function descend(levels) {
  if (levels > 0) descend(levels - 1);
  else report();
}
function report() {
  console.log('bottom');
}
descend(40);
for (let i = 0; i < 20; i++) {
  queueMicrotask(() => {});
}
let sum = 0;
for (let i = 0; i < 5000; i++) {
  sum += Math.abs(i);
}
console.log(sum);
for (let i = 0; i < 5000; i++) {
  sum -= Math.abs(i);
}
