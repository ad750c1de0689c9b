// A number is rounded from its shortest decimal form, and half of a unit goes up.
const money = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
for (const value of [12.5 * 1.15, 14.375, 1.005, 0.615, 2.5e-7, -1.005, -0.001, -0, 999.995, 1e21, 0.1 + 0.2]) {
  console.log(money.format(value), value.toLocaleString('en-US'), value.toLocaleString('en-US', { maximumFractionDigits: 0 }));
}
console.log((2n ** 70n).toLocaleString('en-US'));
