function permute(items) {
  if (items.length < 2) return [items];
  return items.flatMap((item, i) => permute(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));
}
const start = performance.now();
permute([1, 2, 3, 4, 5, 6, 7, 8]);
console.log('ms=' + (performance.now() - start));
