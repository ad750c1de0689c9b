// title: A race
// host: node
// inputs: --race no-clock-tick@4
setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
