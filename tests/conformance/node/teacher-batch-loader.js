// The DataLoader trick: gather every key asked for in this turn.
let queue = [];

function load(id) {
  const { promise, resolve } = Promise.withResolvers();
  if (queue.push({ id, resolve }) === 1) Promise.resolve().then(() => process.nextTick(flush));
  return promise;
}
function flush() {
  const batch = queue;
  queue = [];
  console.log('SELECT', batch.map((job) => job.id));
  setImmediate(() => batch.forEach(({ id, resolve }) => resolve({ id, boss: id * 10 })));
}

[1, 2, 3].forEach(async (id) => {
  if (id === 3) await null;
  const user = await load(id);
  console.log('user %d reports to %o', id, (await load(user.boss)).id);
});
