requestAnimationFrame((first) => {
  console.log('frame 1, callback A');
  cancelAnimationFrame(doomed);
  Promise.resolve().then(() => console.log('microtask between callbacks'));
  requestAnimationFrame((second) => console.log('frame 2, later stamp', second > first));
  window.stamp = first;
});
const doomed = requestAnimationFrame(() => console.log('cancelled'));
requestAnimationFrame((time) => console.log('frame 1, callback B, same stamp', time === stamp));
console.log('scheduled');
