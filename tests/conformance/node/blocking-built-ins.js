// Work inside a built-in blocks the loop just as the program's own does.
function overtakes(name, block) {
  return new Promise((resolve) => {
    let timerRan = false;
    setTimeout(() => {
      timerRan = true;
    }, 10);
    block();
    setImmediate(() => setImmediate(() => {
      console.log(name, 'made the timer overdue:', timerRan);
      resolve();
    }));
  });
}

async function main() {
  const rows = new Array(100000).fill({ name: 'a fairly long row of some table', size: 12345 });
  await overtakes('JSON', () => JSON.parse(JSON.stringify(rows)));
  await overtakes('a pattern', () => /^(a+)+$/.test(`${'a'.repeat(22)}!`));
  const cell = new Int32Array(new SharedArrayBuffer(4));
  await overtakes('a wait', () => console.log(Atomics.wait(cell, 0, 0, 30), Atomics.wait(cell, 0, 1)));
}
main();
