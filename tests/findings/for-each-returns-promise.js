const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
async function save(x) { await sleep(x); }
function all(xs) {
  xs.forEach((x) => save(x));
  console.log('saved');
}
all([1, 2]);
