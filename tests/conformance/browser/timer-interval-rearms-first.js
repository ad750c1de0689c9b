// An interval's next tick is set before its callback runs.
let ticks = 0;
setTimeout(() => {
  const id = setInterval(() => {
    console.log('tick', ++ticks);
    if (ticks === 1) {
      setTimeout(() => console.log('timeout from the first tick'), 0);
    } else {
      clearInterval(id);
    }
  }, 0);
}, 100);
