let ticks = 0;
const id = setInterval(() => {
  console.log('tick', ++ticks);
  if (ticks === 2) return clearInterval(id);
  const end = Date.now() + 130;
  while (Date.now() < end) {}
  setTimeout(() => console.log('timeout 30'), 30);
}, 100);
