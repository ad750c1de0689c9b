function escapeTime(cx, cy) {
  let [x, y, n] = [0, 0, 0];
  for (; n < 200 && x * x + y * y < 4; n++) {
    const nextX = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = nextX;
  }
  return n;
}
const start = performance.now();
const pixels = new Uint8Array(500 * 400);
for (let i = 0; i < pixels.length; i++) pixels[i] = escapeTime((i % 500) / 170 - 2, i / 85000 - 1.2);
console.log('ms=' + (performance.now() - start));
