const sleep = (ms) => new Promise((r) => setTimeout(r, ms));
let ready = false;
const started = sleep(10).then(() => { ready = true; });
async function log() { await sleep(100); }
async function use() { if (!ready) await started; console.log('use'); }
async function main() { void log(); log().catch(() => {}); await Promise.all([use(), use()]); console.log('end'); }
main();
console.log('started');
