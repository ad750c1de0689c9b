for (let i = 0; i < 12; i++) {
  process.nextTick(() => console.log('tick', i))
  queueMicrotask(() => console.log('job', i))
  setImmediate(() => console.log('immediate', i))
  setTimeout(() => console.log('timer', i), 100 + 10 * i)
  console.log('round', i)
}
function dive(depth) {
  if (depth > 0) dive(depth - 1)
}
dive(12)
