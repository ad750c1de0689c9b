const SIDE = 600;
const start = performance.now();
const seen = new Set([0]);
const queue = [0];
for (const cell of queue) {
  for (const next of [cell + 1, cell + SIDE]) {
    if (next < SIDE * SIDE && !seen.has(next)) {
      seen.add(next);
      queue.push(next);
    }
  }
}
console.log('ms=' + (performance.now() - start));
