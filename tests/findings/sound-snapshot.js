const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
let doc = '', saved = '', timer, saving = false;
async function save() {
  if (saving) return schedule();
  saving = true;
  const snapshot = doc;
  await sleep(40);
  saved = snapshot; saving = false;
  console.log('saved', saved, 'dirty:', saved !== doc);
}
function schedule() { clearTimeout(timer); timer = setTimeout(save, 20); }
[[0, 'h'], [10, 'e'], [40, 'y']].forEach(([t, c]) => setTimeout(() => { doc += c; schedule(); }, t));
