const start = performance.now();
let inside = 0;
for (let i = 0; i < 3e6; i++) {
  const x = Math.random();
  const y = Math.random();
  if (x * x + y * y <= 1) inside++;
}
module.exports = inside;
console.log('ms=' + (performance.now() - start));
