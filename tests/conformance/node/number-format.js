const dollars = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
console.log([21, -1234.567, 0.5].map(dollars.format), Intl.NumberFormat('en').format(1e6 / 3));
for (const currency of ['EUR', 'GBP', 'CNY']) {
  console.log((9.5).toLocaleString('en-US', { style: 'currency', currency, maximumFractionDigits: 0 }));
}
