let ticks = 0;
const id = setInterval(() => {
  console.log('tick', ++ticks);
  if (ticks === 1) {
    setTimeout(() => console.log('timeout 0'), 0);
    setTimeout(() => console.log('timeout 150'), 150);
    const end = Date.now() + 250;
    while (Date.now() < end) {}
  }
  if (ticks === 3) clearInterval(id);
}, 100);
