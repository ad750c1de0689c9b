let turns = 0;
const turn = () => ++turns < 30 && Promise.resolve().then(turn);
Promise.resolve().then(turn);
async function* through(items) {
  try {
    yield* items;
  } finally {
    console.log('outer closed', turns);
  }
}
async function* slow(fails) {
  try {
    yield 1;
  } finally {
    await (fails ? Promise.reject(new Error('in finally')) : null);
  }
}
for (const items of [[1, 2], new Set([1]).values(), slow(false), slow(true), through(slow())]) {
  const outer = through(items);
  outer.next();
  outer.return('bye').then(
    (result) => console.log(result, turns),
    (error) => console.log(error.message, turns),
  );
}
