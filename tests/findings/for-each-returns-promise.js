const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
async function save(x) { await sleep(5); }
function all(xs) {
  xs.forEach((x) => save(x));
  console.log('saved');
}
all([1, 2]);
