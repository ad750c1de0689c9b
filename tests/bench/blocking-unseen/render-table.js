const rows = Array.from({ length: 150000 }, (_, id) => ({ id, price: id * 0.37 }));
const start = performance.now();
rows.map((row) => `<tr><td>${row.id}</td><td>${row.price.toFixed(2)}</td></tr>`).join('');
console.log('ms=' + (performance.now() - start));
