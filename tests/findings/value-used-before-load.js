let user;
const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
async function load() { await sleep(10); user = 'ann'; }
load();
console.log(user);
