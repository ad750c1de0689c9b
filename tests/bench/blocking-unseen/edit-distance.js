const [from, to] = ['kitten '.repeat(300), 'sitting'.repeat(300)];
const start = performance.now();
let row = Array.from({ length: to.length + 1 }, (_, i) => i);
for (let i = 1; i <= from.length; i++) {
  const next = [i];
  for (let j = 1; j <= to.length; j++) {
    const swap = row[j - 1] + (from[i - 1] === to[j - 1] ? 0 : 1);
    next[j] = Math.min(row[j] + 1, next[j - 1] + 1, swap);
  }
  row = next;
}
console.log('ms=' + (performance.now() - start));
