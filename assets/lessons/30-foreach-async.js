// title: forEach does not wait
// host: node
// show-panes: stack microtasks ring waiting timeline
// point: forEach ignores the promises that an async callback returns, so nothing waits for
// point: them. Use for...of, or Promise.all with map. Press l for a chart.
function sleep(ms) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
  });
}
async function save(name) {
  await sleep(100);
  console.log('saved', name);
}
const names = ['Ann', 'Bob'];
names.forEach(async (name) => {
  await save(name); //> An await here pauses only this callback. forEach does not wait for it.
});
console.log('all saved?'); //> The bug: forEach has returned, and nothing has been saved yet.
setTimeout(async function saveAll() {
  for (const name of names) {
    await save(name); //> The cure: this await pauses saveAll, and the loop with it.
  }
  console.log('all saved'); //> This time "all saved" is true: both saves have finished.
}, 500);
