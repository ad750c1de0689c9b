// Sorting holds the loop for longer than the deadline allows.
const rows = Array.from({ length: 150000 }, (_, i) => `row ${(i * 7919) % 150001}`);
setTimeout(() => console.log('deadline'), 15);
rows.sort();
setTimeout(() => console.log('sorted', rows[0]), 1);
