async function makeTea() {
  console.log('boil');
  await pour();
  console.log('drink');
}
async function pour() {
  return Promise.resolve(console.log('pour'));
}
setTimeout(() => {
  console.log('timer 1');
  queueMicrotask(() => console.log('microtask in timer'));
});
setTimeout(console.log, 0, 'timer 2');
makeTea();
Promise.resolve()
  .then(() => console.log('then 1'))
  .finally(() => console.log('finally'))
  .then(() => console.log('then 2'));
