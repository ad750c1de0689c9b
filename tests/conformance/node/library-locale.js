// Numbers, dates and sorting, as they are in US English and UTC.
for (const value of [0, 999, 1000, -1234567.8915, 0.5, 1e9, NaN, -Infinity]) {
  console.log(value.toLocaleString('en-US'));
}
console.log((1234.5).toLocaleString('en-US', { minimumFractionDigits: 2 }));
console.log((1234.56).toLocaleString('en-US', { maximumFractionDigits: 0 }));

for (const moment of ['2025-01-02T03:04:05Z', '2025-11-20T22:00:09Z', '2025-10-01T00:00:00Z', '?']) {
  const date = new Date(moment);
  console.log(date.toLocaleString('en-US'));
  console.log(date.toLocaleDateString('en-US'), date.toLocaleTimeString('en-US'));
  console.log(`${date}`, date.toTimeString());
}

const words = ['pear', 'Apple', 'éclair', 'apple', 'Eclair', 'fig10', 'fig9', 'Zest'];
console.log(words.toSorted((a, b) => a.localeCompare(b)).join());
console.log(words.toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true })).join());
console.log('a'.localeCompare('A', 'en', { sensitivity: 'base' }), 'a'.localeCompare('z'));
