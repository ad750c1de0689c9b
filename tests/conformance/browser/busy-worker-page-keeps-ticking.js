// The page ticks while the worker spins, and then stops it.
const worker = new Worker('parts/busy-worker-page-keeps-ticking.worker.js');
let ticks = 0;

worker.onmessage = ({ data }) => {
  console.log('worker', data);
  if (data !== 'started') return;
  const interval = setInterval(() => {
    console.log('tick', ++ticks);
    if (ticks < 3) return;
    clearInterval(interval);
    worker.terminate();
    console.log('terminated');
  }, 200);
};
