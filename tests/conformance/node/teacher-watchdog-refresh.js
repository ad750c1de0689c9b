let beats = 0;
const watchdog = setTimeout(() => {
  console.log('no heartbeat after', beats, 'beats');
}, 200);

const heart = setInterval(() => {
  console.log('beat', ++beats);
  watchdog.refresh();
  if (beats === 3) clearInterval(heart);
}, 10);

const metrics = setInterval(() => console.log('never printed'), 60_000).unref();
console.log({ watchdog: watchdog.hasRef(), metrics: metrics.hasRef() });
process.on('exit', (code) => console.log(`exit ${code}`));
