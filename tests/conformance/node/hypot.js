const sides = [[], [3, 4], [2, 3], [0.1, 0.2], [1, 2, 3], [7, 1e-3, -12, 5.5], [1e200, 1e200]];
for (const each of sides) console.log(Math.hypot(...each));
console.log(Math.hypot(NaN, Infinity), Math.hypot(NaN, 0), Math.hypot(-0), Math.hypot('6', 8));
let total = 0;
for (let i = 1; i < 200; i++) total ^= String(Math.hypot(i, 100 / i)).at(-1) << i % 24;
console.log(total, Math.hypot.length);
