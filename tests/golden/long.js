// More lines than a small terminal has rows, with calls from its end to its start and back.
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function note(text) {
  console.log(text);
}

async function steep(leaves, minutes) {
  note(`${leaves} goes in`);
  await sleep(minutes * 10);
  note(`${leaves} comes out`);
  return leaves;
}

function pour(tea) {
  process.nextTick(note, `${tea} is poured`);
}

function clearUp() {
  setImmediate(note, 'the pot is rinsed');
  setImmediate(note, 'the cups are washed');
}

async function serve() {
  const teas = await Promise.all([
    steep('green', 2),
    steep('black', 4),
    steep('mint', 4),
  ]);
  teas.forEach(pour);
}

serve()
  .then(() => {
    note('all are served');
  })
  .finally(clearUp);
note('the kettle is on');
